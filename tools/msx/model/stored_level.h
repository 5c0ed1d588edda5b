// One level of an asset, with every size and index in its header and its foreground checked.
#pragma once

#include "formats/bytes.h"
#include "tools/msx/format.h"
#include "tools/msx/layout.h"

typedef struct {
    const uint8_t *bytes;
    int size;
} Span;

typedef struct {
    Span patterns, streams, foreground; // without the padding
    LevelLayout layout;
    int first_pat, gameplay_patterns, gameplay_phases;
    bool is_reversible;
    MapperKind mapper;
    int first_entry, sprites, split, lines, backdrop, frames;
    Ink inks[PALETTE_ENTRIES];
    const uint8_t *map, *characters;
} StoredLevel;

// The layout is the asset's, from game_layout_read.
bool stored_level_open(const Asset *asset, const GameLayout *layout, int number, StoredLevel *stored,
                       GError **error);

// From the map's corner. Axis 0 is x and 1 is y.
static inline int stored_camera(const StoredLevel *stored, int frame, int axis)
{
    return (int)read_le(stored->foreground.bytes + frame * CAMERA_BYTES + axis * CAMERA_AXIS_BYTES,
                        CAMERA_AXIS_BYTES);
}

static inline int stored_cell(const StoredLevel *stored, int column, int row)
{
    return (int)read_le(stored->map + (row * stored->layout.map_columns + column) * CELL_BYTES, CELL_BYTES);
}

#define damaged(error, ...) fail(error, "the asset is damaged: " __VA_ARGS__)
