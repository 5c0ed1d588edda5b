// A CharPad file, taken apart. The tables lie in the file.
#pragma once

#include "lib/image.h"

// As the file numbers them.
typedef enum {
    PAD_HIRES,
    PAD_MULTICOLOUR,
    PAD_ECM,
    PAD_HIRES_BITMAP,
    PAD_MULTICOLOUR_BITMAP
} PadMode;

typedef enum {
    PER_PROJECT,
    PER_TILE,
    PER_CHARACTER,
    PER_TILE_CELL // what the number before means in version 4
} Colouring;

// Where a cell's own colours lie in an entry of a table. Each is a byte's low nibble.
typedef struct {
    int size;
    int colour_ram, screen_low, screen_high;
} ColourEntry;

typedef struct {
    const uint8_t *bytes;
    ColourEntry entry;
} PadColours;

typedef struct {
    PadMode mode;
    const uint8_t *registers; // from $D021 on, as many as the mode has
    Colouring colouring;
    PadColours colours[PER_TILE_CELL + 1]; // the project's, and that of the colouring
    int character_count;
    const uint8_t *characters;
    bool has_tiles; // without them, each character counts as a tile of 1x1
    int tile_count;
    Size tile_size;
    const uint8_t *tile_cells; // a word for each: the character. NULL if they just count up from 0
    Size map_size;
    const uint8_t *map;
    int map_entry_size;
} CharacterProject;

bool character_project_read(GBytes *file, CharacterProject *project, GError **error);
