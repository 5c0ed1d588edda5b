check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

find = [glob, meson.current_source_dir()]
z80ex = compiler.find_library('z80ex', has_headers: 'z80ex/z80ex.h', required: get_option('tests'))
support = static_library('support', 'support.c', dependencies: [core, check])
cores = []
foreach tool, tool_core : tool_cores
  cores += tool_core
endforeach
foreach source : run_command(find, '*/*_test.c', check: true).stdout().split()
  name = fs.stem(source)
  code = name == 'cores_test' ? cores : tool_cores.get(name.split('_')[0], cli)
  test(name, executable(name, source, link_with: support, dependencies: [code, check, z80ex]), suite: 'units', timeout: 600)
endforeach

# Programs that the Python tests run.
foreach source : run_command(find, '*/dump_*.c', check: true).stdout().split()
  programs += executable(fs.stem(source), source, dependencies: cli)
endforeach

# `corpus` needs BEAMKIT_DATA, and `emulator` needs the emulators; see docs/architecture.md.
foreach suite : ['cli', 'corpus', 'emulator']
  foreach source : run_command(find, suite + '/test_*.py', check: true).stdout().split()
    test(fs.stem(source), python,
      args: ['-B', 'run.py', source],
      workdir: meson.current_source_dir(),
      env: {'BEAMKIT_BUILD': meson.project_build_root()},
      depends: programs,
      suite: suite,
      timeout: suite == 'cli' ? 900 : 1800,
    )
  endforeach
endforeach
