formats_needs = [core, dependency('libpng', include_type: 'system'), compiler.find_library('gif', has_headers: 'gif_lib.h')]
format_files = []
subdir('spectrum')
subdir('tiled')
formats = declare_dependency(
  dependencies: formats_needs,
  link_with: static_library('formats',
    format_files,
    'amiga_disk.c',
    'bmp_file.c',
    'c64_bitmap.c',
    'depfile.c',
    'explanation.c',
    'gif_file.c',
    'gif_film.c',
    'ilbm_file.c',
    'manifest.c',
    'outputs.c',
    'palette_file.c',
    'pictures.c',
    'png_file.c',
    'source.c',
    dependencies: formats_needs,
  ),
)
