// The demonstration: the first bank's frames, moving over a background. A .prg runs it and a preview shows
// it.
#pragma once

#include "lib/cli/job.h"

extern const OutputKind demo_outputs[];

bool demo_play(const Asset *asset, int first, Viewer *viewer, void *context, GError **error);
