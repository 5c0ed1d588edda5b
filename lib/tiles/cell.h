// Cutting art with transparency into the cells of a character display: eight lines of one byte each.
#pragma once

#include "lib/image.h"

enum {
    CELL_LINES = 8,
    CODE_CLEAR = 255 // a pixel that lets what is behind it show
};

// The leftmost pixel is in the top bits. All the bits of a drawn pixel are set in `cover`, and `data` is 0
// elsewhere, so a line is drawn as `screen & ~cover | data`.
typedef struct {
    uint8_t data[CELL_LINES], cover[CELL_LINES];
} Cell;

typedef enum {
    CELL_EMPTY,
    CELL_MASKED,
    CELL_OPAQUE
} CellClass;

// A layer or a sprite, packed as the hardware packs it, so that a cell can be cut anywhere with a shift.
typedef struct {
    int width, height; // in pixels of `bits` bits
    int bits;
    bool wraps_x, wraps_y; // otherwise all is clear beyond the edges
    int stride;
    uint8_t *data, *cover;
} Plane;

// Takes `area` from a picture that has `stride` codes a line. A code is CODE_CLEAR or fits in `bits` bits,
// which is 1, 2, 4 or 8.
Plane *plane_new(const uint8_t *codes, int stride, Rect area, int bits);
void plane_free(Plane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plane, plane_free)

static inline int plane_cell_width(const Plane *plane)
{
    return 8 / plane->bits;
}

// The cell whose top left pixel is at x, y, which may lie outside the plane. A sprite moved right by `phase`
// pixels has its column n at n * plane_cell_width - phase.
Cell cell_crop(const Plane *plane, int x, int y);

// The cells at x, x + step and so on, one for each phase within a cell's width. Returns how many.
int cell_crop_phases(const Plane *plane, int x, int y, int step, Cell *cells);

// The class that some cells share: empty or opaque if all of them are, and otherwise masked.
CellClass cell_classify(const Cell *cells, int count);

// What shows when `front` is drawn over `back`.
Cell cell_over(const Cell *front, const Cell *back);
