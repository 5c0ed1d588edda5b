# The sources are embedded as text, and assembled for each scene when it is converted.
zx_players = []
foreach name : ['cold_tiles', 'data_tiles', 'demo', 'interface', 'layer_heads', 'layers', 'loader', 'path', 'patterns', 'row', 'screen', 'steps',
  'unzx0']
  source = files('player' / name + '.asm')
  install_data(source, install_dir: get_option('datadir') / 'beamkit/zx')
  zx_players += custom_target(input: source, output: name + '_asm.c', command: [embed, '@OUTPUT@', name + '_asm', '@INPUT@'])
endforeach

zx = declare_dependency(
  dependencies: formats,
  link_with: static_library('zx',
    'assembler.c',
    'attributes.c',
    'banks.c',
    'changes.c',
    'convert.c',
    'inks.c',
    'layout.c',
    'map_layers.c',
    'model/reference.c',
    'model/spectrum.c',
    'model/trial.c',
    'model/z80.c',
    'opcodes.c',
    'outputs.c',
    'path.c',
    'players.c',
    'recipe.c',
    'release.c',
    'scene.c',
    'tables/crowding.c',
    'tables/map_row.c',
    'tables/pattern.c',
    'tables/shift_banks.c',
    'tables/tables.c',
    'tables/tileset.c',
    'tile_code.c',
    'tour.c',
    'verify.c',
    zx_players,
    dependencies: formats,
  ),
)

tool_libraries += {'zx': zx}
programs += executable('beam-zx', 'main.c', dependencies: zx, install: true)
