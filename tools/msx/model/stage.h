// One level of an asset, with every size and index in its header and its foreground checked.
#pragma once

#include "formats/bytes.h"
#include "tools/msx/format.h"

typedef struct {
    const uint8_t *bytes;
    int size;
} Span;

typedef struct {
    Span patterns, streams, foreground; // without the padding
    int first_pat, gameplay_patterns;
    int first_entry, sprites, split, lines, backdrop, frames;
    Ink inks[PALETTE_ENTRIES];
    int columns, rows; // of the map
    const uint8_t *map, *characters;
} Stage;

// 0 if the asset is damaged.
int stage_count(const Asset *asset, GError **error);
bool stage_open(const Asset *asset, int number, Stage *stage, GError **error);

int stage_constant(const Asset *asset, int number, const char *name);

// From the map's corner. Axis 0 is x and 1 is y.
static inline int stage_camera(const Stage *stage, int frame, int axis)
{
    return (int)read_le(stage->foreground.bytes + frame * CAMERA_BYTES + axis * CAMERA_AXIS_BYTES,
                        CAMERA_AXIS_BYTES);
}

static inline int stage_cell(const Stage *stage, int column, int row)
{
    return (int)read_le(stage->map + (row * stage->columns + column) * CELL_BYTES, CELL_BYTES);
}

#define damaged(error, ...) fail(error, "the asset is damaged: " __VA_ARGS__)
