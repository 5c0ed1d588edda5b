project('beamkit', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.60',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

compiler = meson.get_compiler('c')
add_project_arguments(
  '-DBEAMKIT_VERSION="@0@"'.format(meson.project_version()),
  compiler.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wundef',
    '-Wwrite-strings',
    # Tables leave their optional fields out, and the functions in them share one signature.
    '-Wno-missing-field-initializers', '-Wno-unused-parameter',
  ),
  language: 'c',
)

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.68', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.11')
python = import('python').find_installation()
embed = [python, files('scripts/embed.py')]

subdir('lib')
subdir('formats')

# Each tool adds its code here, under its folder's name, for the unit tests.
tool_libraries = {}
programs = []
foreach tool : ['c64', 'amiga', 'msx', 'zx', 'plus4']
  subdir('tools' / tool)
endforeach
subdir('docs')
subdir('tests')
