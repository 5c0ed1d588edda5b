// The few calls that differ between POSIX and Windows.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// The command line in the encoding that GLib uses for file names, with the standard streams made binary.
// It also turns the signals for a closed pipe and a file size limit into errors from write(), and
// an allocation that GLib or Jansson cannot do without into a message and exit status 1.
char **platform_start(char **argv);

// Every other thread begins with this, so that it too can report a lack of memory.
void platform_start_thread(void);

bool platform_is_terminal(FILE *stream);

// Returns a descriptor to close, or -1 if the folder is locked already or cannot be locked. It never waits.
int platform_lock_folder(const char *path);

// Whether a path begins with a drive letter, as in c:\art.
bool platform_has_drive(const char *path);

// The absolute path with links resolved, as far as the path exists.
char *platform_real_path(const char *path);
