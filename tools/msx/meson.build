routines = files('player/parallax.asm')
install_data(routines, 'player/demo.asm', install_dir: get_option('datadir') / 'beamkit/msx')

pasmo = find_program('pasmo', required: get_option('players'), native: true)
program = []
if pasmo.found()
  program = custom_target(
    input: 'player/demo.asm',
    output: 'demo.bin',
    depend_files: routines,
    command: [pasmo, '--bin', '-I', meson.current_source_dir() / 'player', '@INPUT@', '@OUTPUT@'],
  )
else
  warning('pasmo is missing, so beam-msx will not be able to write .rom files')
endif

msx = declare_dependency(
  dependencies: formats,
  link_with: static_library('msx',
    'advice.c',
    'compare.c',
    'convert.c',
    'delivery.c',
    'game.c',
    'gameplay.c',
    'level/camera.c',
    'level/holes.c',
    'level/level.c',
    'level/scenery.c',
    'level/sprites.c',
    'masker.c',
    'model/playback.c',
    'model/player.c',
    'model/stage.c',
    'model/vdp.c',
    'offsets.c',
    'outputs.c',
    'palette.c',
    'rom/scrolling.c',
    'schedule/bound.c',
    'schedule/merges.c',
    'schedule/pat_choice.c',
    'schedule/planner.c',
    'schedule/schedule.c',
    'schedule/stand_ins.c',
    'schedule/start.c',
    'schedule/timing.c',
    'setup.c',
    'streams.c',
    'verify.c',
    custom_target(output: 'demo_player.c', command: [embed, '@OUTPUT@', 'demo_player', program]),
    dependencies: formats,
  ),
)

tool_libraries += {'msx': msx}
programs += executable('beam-msx', 'main.c', dependencies: msx, install: true)
