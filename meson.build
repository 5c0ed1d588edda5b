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
    # Vectors are passed only within one kind of kernel.
    '-Wno-psabi',
    # Compilers would fuse multiplications and additions on Arm, and so round differently.
    '-ffp-contract=off',
  ),
  language: 'c',
)

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.68', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.11')
python = import('python').find_installation()
embed = [python, files('scripts/embed.py')]
fs = import('fs')
# Given a folder and patterns, it lists the matching files. Sources and tests are found so, when the build is configured.
glob = [python, '-c', '''import glob, os, sys
os.chdir(sys.argv[1])
print(*sorted(name.replace(os.sep, "/") for pattern in sys.argv[2:] for name in glob.glob(pattern, recursive=True)))''']

subdir('lib')
subdir('formats')
subdir('cli')
subdir('tools')

# Make looks for included files in /usr/local/include and /usr/include.
configure_file(
  input: 'beamkit.mk.in',
  output: 'beamkit.mk',
  configuration: {
    'BIN': get_option('prefix') / get_option('bindir'),
    'SHARE': get_option('prefix') / get_option('datadir') / 'beamkit',
    'TOOLS': ' '.join(make_names),
  },
  install_dir: get_option('includedir'),
)

subdir('docs')
subdir('tests')
