install_data('make_disk.py', 'sprite_layer.h', install_dir: get_option('datadir') / 'beamkit' / tool)

can_assemble = m68k_as.found() and m68k_objcopy.found()
if not can_assemble
  warning('m68k binutils are missing, so beam-amiga will not be able to write .adf files')
endif
foreach name : ['boot', 'demo']
  program = []
  if can_assemble
    object = custom_target(
      input: name + '.s',
      output: name + '.o',
      depend_files: player_sources,
      command: [m68k_as, '--mri', '-m68000', '--fatal-warnings', '-I', meson.current_source_dir(), '-o', '@OUTPUT@', '@INPUT@'],
    )
    program = custom_target(input: object, output: name + '.bin', command: [m68k_objcopy, '-O', 'binary', '@INPUT@', '@OUTPUT@'])
  endif
  embedded += {'amiga_' + name + '_player': program}
endforeach
