routine = files('player/sprites.asm', 'player/sprites_cache.asm', 'player/sprites_clip.asm', 'player/sprites_columns.asm')
install_data(routine, 'player/demo.asm', install_dir: get_option('datadir') / 'beamkit/plus4')

tass = find_program('64tass', required: get_option('players'), native: true)
if not tass.found()
  warning('64tass is missing, so beam-plus4 will not be able to write .prg files, compile frames or count cycles')
endif
players = []
foreach name, row_test : {'flags': 'false', 'row_test': 'true'}
  program = []
  if tass.found()
    program = custom_target(
      input: 'player/demo.asm',
      output: name + '.prg',
      depend_files: routine,
      command: [tass, '--quiet', '-Wall', '-Werror', '-D', 'SPRITES_ROW_TEST=' + row_test, '-o', '@OUTPUT@', '@INPUT@'],
    )
  endif
  players += custom_target(output: name + '_player.c', command: [embed, '@OUTPUT@', name + '_player', program])
endforeach

plus4 = declare_dependency(
  dependencies: formats,
  link_with: static_library('plus4',
    'check.c',
    'code.c',
    'compile.c',
    'convert.c',
    'demo.c',
    'encode.c',
    'inks.c',
    'model/cpu.c',
    'model/machine.c',
    'model/reader.c',
    'model/ted.c',
    'palette.c',
    'reading.c',
    'sheet.c',
    'tables.c',
    'trial.c',
    players,
    dependencies: formats,
  ),
)

tool_libraries += {'plus4': plus4}
programs += executable('beam-plus4', 'main.c', dependencies: plus4, install: true)
