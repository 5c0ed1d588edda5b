// Laying a picture's cells out in a buffer, for the optimiser.
#pragma once

#include "tools/c64/encode/cell.h"
#include "tools/c64/fit/rules.h"

typedef struct {
    int bitmap, line_step, screen, colour, colour_shift;
} CellPlaces;

// The art must fit this mode and background (see rules_fit). Each cell must then be given its places.
CellGrid *grid_new_unplaced(const Image *picture, const Rules *rules, const BitmapMode *mode, int background,
                            int size);
void grid_place(CellGrid *grid, int number, CellPlaces places);

// The same for a still picture, placed. If `backwards`, the grid's buffer is the layout's from its last byte
// on.
CellGrid *grid_new(const Image *picture, const Rules *rules, const BitmapMode *mode, int background,
                   const C64Layout *layout, bool backwards);
void grid_free(CellGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellGrid, grid_free)

// Returns the buffer. Each cell's colours must include all that it shows and all that it holds.
uint8_t *grid_paint(const CellGrid *grid, CellColours *colours);

// Whether a buffer that shows the picture also keeps every held colour in its slot.
bool grid_is_obeyed(const CellGrid *grid, const uint8_t *data);
