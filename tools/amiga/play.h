// Showing what the model draws.
#pragma once

#include "lib/cli/tool.h"

// A frame with more than 256 colours has pixels but no indices.
bool layer_play(const Asset *asset, int first, Viewer *viewer, void *context, GError **error);
