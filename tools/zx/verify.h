// Reading an asset or a screen back, and checking it against the art.
#pragma once

#include "lib/cli/job.h"

extern const Option zx_verify_options[];

// Whether the asset is a .scr file, whose one buffer is the screen.
bool is_screen(const Asset *asset);

Asset *zx_load(Job *job, GError **error);
bool zx_check(Job *job, const Asset *asset, Findings *findings, GError **error);
