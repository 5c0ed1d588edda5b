// A SpritePad file, taken apart. The tables lie in the file.
#pragma once

#include "lib/image.h"

enum {
    PAD_SPRITE_BYTES = 64,
    // A sprite's last byte has these above its colour. A tile's attribute has only the first.
    HAS_OVERLAY = 0x10,
    EXPANDS_X = 0x20,
    EXPANDS_Y = 0x40,
    IS_MULTICOLOUR = 0x80
};

// The sprites, or the tiles.
typedef struct {
    int count;
    const uint8_t *attributes; // may be NULL
    int attribute_step;
    int overlay_distance; // from one that has an overlay to that overlay
    int animation_count;
    const uint8_t *first_frames, *last_frames, *animation_flags;
} SpriteSet;

typedef struct {
    int version;            // 0 without a signature
    const uint8_t *colours; // the background, $D025 and $D026
    const uint8_t *sprite_bytes;
    SpriteSet sprites, tiles;
    Size tile_size;            // in sprites
    const uint8_t *tile_cells; // a word for each: the sprite
} SpriteProject;

typedef struct {
    int first, last;
} Animation;

bool sprite_project_read(GBytes *file, SpriteProject *project, GError **error);

// False if it is a spare entry, which the editor does not show.
bool sprite_project_animation(const SpriteProject *project, const SpriteSet *set, int number,
                              Animation *animation);
