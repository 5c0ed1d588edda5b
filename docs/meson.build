install_subdir('.', install_dir: get_option('datadir') / 'doc/beamkit', exclude_files: 'meson.build')

# Each tool writes these itself, from the tables that its --help comes from.
foreach program : meson.can_run_host_binaries() ? programs : []
  name = program.name()
  foreach option, place : {
    '--man': [name + '.1', get_option('mandir') / 'man1'],
    '--bash-completion': [name, get_option('datadir') / 'bash-completion/completions'],
    '--zsh-completion': ['_' + name, get_option('datadir') / 'zsh/site-functions'],
  }
    custom_target(name + option, output: place[0], command: [program, option], capture: true, install: true, install_dir: place[1])
  endforeach
endforeach
