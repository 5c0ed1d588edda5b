// The playback model of a frame of sprites. It shares no logic with the encoder.
#pragma once

#include "tools/c64/sprites.h"

// Where no sprite shows, a pixel has the index `behind`. That may be NO_COLOUR, which is clear.
Image *sprites_show(const Asset *asset, const SpriteLayout *layout, int frame, int behind, GError **error);
