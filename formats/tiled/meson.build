formats_needs += [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('zlib'),
  compiler.find_library('m', required: false),
]
format_files += files(
  'cells.c',
  'document.c',
  'draw.c',
  'fields.c',
  'layers.c',
  'map.c',
  'objects.c',
  'properties.c',
  'stamps.c',
  'store.c',
  'tileset.c',
  'xml.c',
)
