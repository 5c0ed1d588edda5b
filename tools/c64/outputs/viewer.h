// A .prg that shows a bitmap, which is packed inside it.
#pragma once

#include "cli/job.h"

GBytes *viewer_make(Job *job, const Output *output, const Asset *asset, GError **error);

// Refuses a picture that is not one screen. `viewer` is what the message calls the program.
bool viewer_check_screen(const char *viewer, int columns, int rows, GError **error);
