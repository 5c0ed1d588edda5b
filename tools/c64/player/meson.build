if not tass.found()
  warning('64tass is missing, so beam-c64 will not be able to write .prg and .sls files')
endif
border_lines = custom_target(
  input: 'border_lines.py',
  output: 'border_lines.asm',
  depend_files: 'scheduler.py',
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: get_option('datadir') / 'beamkit' / 'c64',
)
foreach name, recipe : {
  'viewer': ['viewer.asm', []],
  'unpixel': ['decoder.asm', ['-D', 'QUICK=0', '-D', 'IN_SHOW=0']],
  'unpixel_quick': ['decoder.asm', ['-D', 'QUICK=1', '-D', 'IN_SHOW=0']],
  'show_unpixel': ['decoder.asm', ['-D', 'QUICK=0', '-D', 'IN_SHOW=1']],
  'show_unpixel_quick': ['decoder.asm', ['-D', 'QUICK=1', '-D', 'IN_SHOW=1']],
  'pixel_hires': ['pixel_viewer.asm', ['-D', 'QUICK=0', '-D', 'MCM=0']],
  'pixel_multicolour': ['pixel_viewer.asm', ['-D', 'QUICK=0', '-D', 'MCM=1']],
  'quick_hires': ['pixel_viewer.asm', ['-D', 'QUICK=1', '-D', 'MCM=0']],
  'quick_multicolour': ['pixel_viewer.asm', ['-D', 'QUICK=1', '-D', 'MCM=1']],
  'animator': ['animate_entries.asm', []],
  'fli': ['fli_entry.asm', []],
  'show': ['show.asm', []],
  'unpack_show': ['unpack_show.asm', []],
  'starter': ['starter.asm', []],
  'closed': ['scroll_demo.asm', ['-D', 'OPEN=0', '-D', 'SPARKLE=0']],
  'closed_disk': ['scroll_demo.asm', ['-D', 'OPEN=0', '-D', 'SPARKLE=1']],
  'open': ['scroll_demo.asm', ['-D', 'OPEN=1', '-D', 'SPARKLE=0']],
  'open_disk': ['scroll_demo.asm', ['-D', 'OPEN=1', '-D', 'SPARKLE=1']],
  'koala_slides': ['slideshow.asm', ['-D', 'BY_COLUMNS=0']],
  'column_slides': ['slideshow.asm', ['-D', 'BY_COLUMNS=1']],
}
  embedded += {name + '_player': not tass.found() ? [] : custom_target(
    input: recipe[0],
    output: name + '.prg',
    depends: border_lines,
    depend_files: player_sources,
    command: [tass, '--quiet', '-Wall', '-Werror', '-I', '@OUTDIR@', recipe[1], '-o', '@OUTPUT@', '@INPUT@'],
  )}
endforeach
