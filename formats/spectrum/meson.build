format_files += files('scr_file.c', 'tap_file.c', 'trd_file.c', 'z80_file.c')
