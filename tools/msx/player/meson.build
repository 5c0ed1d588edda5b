if not pasmo.found()
  warning('pasmo is missing, so beam-msx will not be able to write .rom files')
endif

# The same registers are in ../mappers.c.
msx_mappers = {
  'ascii16': ['--equ', 'PARALLAX_BANK_SELECT=77FFh'],
  'ascii8': ['--equ', 'PARALLAX_BANK_SELECT=7000h', '--equ', 'PARALLAX_BANK_SELECT_HIGH=7800h'],
  'konami_scc': ['--equ', 'PARALLAX_BANK_SELECT=9000h', '--equ', 'PARALLAX_BANK_SELECT_HIGH=0B000h'],
}
foreach mapper, registers : msx_mappers
  foreach kind, choice : {'forward': [], 'reversible': ['--equ', 'REVERSIBLE=1']}
    demo = 'msx_@0@_@1@_demo'.format(mapper, kind)
    embedded += {demo: not pasmo.found() ? [] : custom_target(
      input: 'demo.asm',
      output: demo + '.bin',
      depend_files: player_sources,
      command: [pasmo, '--bin', registers, choice, '-I', meson.current_source_dir(), '@INPUT@', '@OUTPUT@'],
    )}
  endforeach
endforeach

embedded += {
  'msx_player_source': files('parallax.asm'),
  'msx_reversible_source': files('parallax_reversible.asm'),
  'msx_c_calls_source': files('parallax_c.asm'),
  'msx_player_header': files('parallax.h'),
}
install_data('parallax.h', install_dir: get_option('datadir') / 'beamkit' / tool)
