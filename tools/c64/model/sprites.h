// The playback model of a frame of sprites. It shares no logic with the encoder.
#pragma once

#include "tools/c64/layout.h"
#include "tools/c64/sprites.h"

// Where no sprite shows, a pixel has the index `behind`. That may be NO_COLOUR, which is clear.
Image *sprites_show(const Asset *asset, const SpriteLayout *layout, int frame, int behind, GError **error);

// Draws an overlay's buffer over what the bitmap shows.
bool overlay_draw(const uint8_t *memory, const OverlayLayout *layout, Image *view, GError **error);
