routines = files('player/layer.s', 'player/scroll.s')
install_data(routines, 'player/boot.s', 'player/demo.s', install_dir: get_option('datadir') / 'beamkit/amiga')

m68k_as = find_program('m68k-linux-gnu-as', 'm68k-elf-as', required: get_option('players'), native: true)
m68k_objcopy = find_program('m68k-linux-gnu-objcopy', 'm68k-elf-objcopy', required: get_option('players'), native: true)
can_assemble = m68k_as.found() and m68k_objcopy.found()
if not can_assemble
  warning('m68k binutils are missing, so beam-amiga will not be able to write .adf files')
endif
players = []
foreach name : ['boot', 'demo']
  program = []
  if can_assemble
    object = custom_target(
      input: 'player' / name + '.s',
      output: name + '.o',
      depend_files: routines,
      command: [m68k_as, '--mri', '-m68000', '--fatal-warnings', '-I', '@CURRENT_SOURCE_DIR@/player', '-o', '@OUTPUT@', '@INPUT@'],
    )
    program = custom_target(input: object, output: name + '.bin', command: [m68k_objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'])
  endif
  players += custom_target(output: name + '_player.c', command: [embed, '@OUTPUT@', name + '_player', program])
endforeach

amiga = declare_dependency(
  dependencies: formats,
  link_with: static_library('amiga',
    'art.c',
    'check.c',
    'columns.c',
    'convert.c',
    'foreground.c',
    'layer.c',
    'list.c',
    'model/beam.c',
    'model/machine.c',
    'model/raster.c',
    'model/schedule.c',
    'model/scroller.c',
    'outputs.c',
    'plan/bands.c',
    'plan/cover.c',
    'plan/pattern.c',
    'plan/placement.c',
    'plan/planner.c',
    'plan/scan.c',
    'plan/timing.c',
    'play.c',
    'reduce.c',
    'screen.c',
    'scroll.c',
    'setup.c',
    'still.c',
    players,
    dependencies: formats,
  ),
)

tool_libraries += {'amiga': amiga}
programs += executable('beam-amiga', 'main.c', dependencies: amiga, install: true)
