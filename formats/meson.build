formats_needs = [
  core,
  jansson,
  dependency('libpng', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('zlib'),
  compiler.find_library('gif', has_headers: 'gif_lib.h'),
]
sources = run_command(glob, meson.current_source_dir(), '**/*.c', check: true).stdout().split()
formats = declare_dependency(dependencies: formats_needs, link_with: static_library('formats', sources, dependencies: formats_needs))
