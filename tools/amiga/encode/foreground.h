// The colour registers, and the picture that --foreground puts in the bitplanes.
#pragma once

#include "tools/amiga/encode/layer.h"
#include "tools/amiga/setup.h"

// Adds `palette` and, unless that is NULL, `foreground`.
bool foreground_add_buffers(Asset *asset, const InkPicture *foreground, const ScreenSetup *setup,
                            Ink background, const SpriteLayer *layer, GError **error);

// Whether so many planes can show all its colours.
bool foreground_has_room(const InkPicture *foreground, int planes);
