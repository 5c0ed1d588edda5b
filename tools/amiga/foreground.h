// The colour registers, and the picture that --foreground puts in the bitplanes.
#pragma once

#include "tools/amiga/layer.h"

// Adds `palette` and, if the option is given, `foreground`. The asset must have its constants.
bool foreground_add_buffers(Job *job, Asset *asset, Ink background, const Layer *layer, GError **error);
