// Frames made of the VIC-II's sprites, as an asset.
#pragma once

#include "lib/asset.h"
#include "tools/c64/colours.h"

enum {
    SPRITE_PIXELS = 24, // across, in hires
    SPRITE_LINES = 21,
    SPRITE_BYTES = 64,
    SPRITE_LEFT_X = 24, // the coordinates of the screen's top left
    SPRITE_TOP_Y = 50,
    SPRITE_POINTERS = 0x3f8, // from screen RAM
    MAX_SPRITES = 256,       // that a pointer can name
    MAX_PIECES = 8,          // sprites to a frame
    MAX_SPRITE_FRAMES = 4096,
    MULTICOLOUR_PIECE = 0x80 // beside a piece's colour
};

// The buffer has the sprites, then tables with a byte for each piece of each frame, and then $D025 and $D026.
// A frame's first piece is in front.
typedef struct {
    int width, height; // of a frame
    int frames, pieces, sprites;
    int numbers, colours, x,
        y;      // the tables' offsets. The last two are C64_ABSENT if a frame is no larger than a sprite
    int delays; // of a table with a byte for each frame, or C64_ABSENT
    int registers;
    int shared[2];
    int background; // for a preview and the viewer
} SpriteLayout;

void sprite_layout_write(const SpriteLayout *layout, Asset *asset);

// Refuses a layout that does not fit the asset's buffer.
bool sprite_layout_read(const Asset *asset, SpriteLayout *layout, GError **error);
