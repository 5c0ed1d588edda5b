// Cutting frames into blocks of a sprite's size, and each block into the sprites that lie over each other
// there.
#pragma once

#include "lib/frames.h"
#include "tools/c64/settings.h"
#include "tools/c64/sprites.h"

typedef struct {
    uint8_t pixels[SPRITE_LINES][SPRITE_PIXELS]; // colours, or NO_COLOUR where it is clear
    int frame, x, y;
    uint16_t colours; // a bit each
    uint16_t hires;   // those that have a hires sprite each. Multicolour sprites behind those draw the rest
} Block;

typedef struct {
    GArray *blocks; // frame by frame, without the empty ones
    int shared[2];
    int most_pieces; // in a frame
} Layering;

// `sheet` has the frames' colours, and NO_COLOUR where they are clear. Even after a failure, the caller frees
// `blocks`.
bool layering_find(const Host *host, const Settings *settings, const Frames *frames, const Image *sheet,
                   Layering *layering, GError **error);

// The colours of a block that need a multicolour sprite each. With none, it may still need one for the shared
// colours.
uint32_t block_own_colours(const Block *block, const int shared[2]);
