routines = files('player/scroll.asm', 'player/show_picture.asm', 'player/unzx0.asm')
install_data(routines, 'player/scroll_demo.asm', 'player/viewer.asm', install_dir: get_option('datadir') / 'beamkit/c64')

tass = find_program('64tass', required: get_option('players'), native: true)
if not tass.found()
  warning('64tass is missing, so beam-c64 will not be able to write .prg and .sls files')
endif
players = []
foreach name, recipe : {
  'viewer': ['viewer.asm', []],
  'scroller': ['scroll_demo.asm', ['-D', 'SPARKLE=0']],
  'disk_scroller': ['scroll_demo.asm', ['-D', 'SPARKLE=1']],
}
  program = []
  if tass.found()
    program = custom_target(
      input: 'player' / recipe[0],
      output: name + '.prg',
      depend_files: routines,
      command: [tass, '--quiet', '-Wall', '-Werror', recipe[1], '-o', '@OUTPUT@', '@INPUT@'],
    )
  endif
  players += custom_target(output: name + '_player.c', command: [embed, '@OUTPUT@', name + '_player', program])
endforeach

c64 = declare_dependency(
  dependencies: formats,
  link_with: static_library('c64',
    'art.c',
    'background.c',
    'convert.c',
    'encode.c',
    'framing.c',
    'grid.c',
    'known_palettes.c',
    'mover.c',
    'moves.c',
    'order.c',
    'outputs.c',
    'palette_match.c',
    'palettes.c',
    'picture.c',
    'rules.c',
    'spot.c',
    'start.c',
    'stream/builder.c',
    'stream/check.c',
    'stream/layout.c',
    'stream/model.c',
    'stream/outputs.c',
    'stream/plan.c',
    'stream/search.c',
    'stream/section.c',
    'stream/stream.c',
    'vic.c',
    players,
    dependencies: formats,
  ),
)

tool_libraries += {'c64': c64}
programs += executable('beam-c64', 'main.c', dependencies: c64, install: true)
