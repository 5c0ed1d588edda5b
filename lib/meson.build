# Kernels are compiled once more for each kind of vector instructions; see kernel.h.
kernels = files(
  'pack/zx0_parse.c',
  'search/matches.c',
  'search/respell.c',
  'search/trial.c',
  'search/window.c',
)
kernels += run_command(glob, meson.current_source_dir(), 'reduce/fit/*.c', check: true).stdout().split()
vector_kernels = []
if host_machine.cpu_family() == 'x86_64'
  add_project_arguments('-DHAVE_AVX2_KERNELS', language: 'c')
  avx2_arguments = ['-DKERNEL_FOR_AVX2', '-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  if host_machine.system() == 'windows'
    # GCC does not align the stack there as 32-byte vectors need.
    avx2_arguments += compiler.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  endif
  vector_kernels += static_library('avx2', kernels, c_args: avx2_arguments, include_directories: root, dependencies: glib)
endif

core_needs = [glib, dependency('liblz4'), dependency('libzstd'), dependency('zlib'), dependency('threads'), compiler.find_library('m', required: false)]
core = declare_dependency(
  include_directories: root,
  dependencies: core_needs,
  link_with: static_library('core',
    run_command(glob, meson.current_source_dir(), '**/*.c', check: true).stdout().split(),
    include_directories: root,
    dependencies: core_needs,
    link_whole: vector_kernels,
  ),
)
