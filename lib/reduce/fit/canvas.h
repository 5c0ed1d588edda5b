// A picture while it is being fitted: what each pixel should look like, what it may show, and what it does.
//
// The files of this folder are kernels (see lib/kernel.h), so their headers give each function two names.
#pragma once

#include "lib/kernel.h"
#include "lib/reduce/fit/light.h"
#include "lib/reduce/rules.h"
#include "lib/stages.h"

enum {
    MAX_INKS = 16,
    MAX_CANDIDATES = 128,
    CANVAS_MARGIN = 8
};

// The palette's entries that a line chooses from. Where there are cells, every line has the whole palette.
typedef struct {
    int entries[MAX_INKS];
} InkSet;

// Entries of the palette that are to be judged side by side.
typedef struct {
    int count;
    int entries[MAX_CANDIDATES];
    float lab[CHANNELS][MAX_CANDIDATES];
} Candidates;

// A wide pixel is one pixel here. Each plane has a clear margin all round, and room for whole vectors.
typedef struct {
    const ColourRules *rules;
    Dither dither;
    Effort effort;
    Tone *palette;
    int width, height, stride;
    int cell_width, columns, rows; // if there are cells

    float *light[CHANNELS], *lab[CHANNELS]; // of the art
    int32_t *allowed;                       // the line's inks that the pixel may show, a bit each; 0 if clear
    int32_t *shown;                         // the bit of the one that it does

    Candidates whole_palette; // if there are cells
    int shared[MAX_SHARED_COLOURS];
    InkSet *lines;
    uint16_t *own; // each cell's entries, a bit each
    GPtrArray *planes;
} Canvas;

#define canvas_new KERNEL(canvas_new)
#define canvas_free KERNEL(canvas_free)
#define canvas_new_plane KERNEL(canvas_new_plane)
#define canvas_allow KERNEL(canvas_allow)
#define canvas_picture KERNEL(canvas_picture)

// Every opaque pixel is allowed every ink.
Canvas *canvas_new(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                   GError **error);
void canvas_free(Canvas *canvas);

// Zeros, of four bytes each. The canvas owns it.
void *canvas_new_plane(Canvas *canvas);

void canvas_allow(Canvas *canvas, Rect area, int32_t inks);

// What is shown, as reduce.h describes a repainted picture.
Image *canvas_picture(const Canvas *canvas, const Image *art, GError **error);

static inline int canvas_at(const Canvas *canvas, int x, int y)
{
    return (y + CANVAS_MARGIN) * canvas->stride + x + CANVAS_MARGIN;
}

static inline const Tone *canvas_ink(const Canvas *canvas, int y, int ink)
{
    return &canvas->palette[canvas->lines[y].entries[ink]];
}

static inline Rect canvas_cell(const Canvas *canvas, int cell)
{
    int x = cell % canvas->columns * canvas->cell_width;
    int y = cell / canvas->columns * canvas->rules->cell_height;
    return (Rect){x, y, MIN(canvas->cell_width, canvas->width - x),
                  MIN(canvas->rules->cell_height, canvas->height - y)};
}

// Where there are cells: the shared entries, a bit each.
static inline uint16_t canvas_shared_bits(const Canvas *canvas)
{
    unsigned bits = 0;
    for (int at = 0; at < canvas->rules->shared_colours; at++)
        bits |= 1U << canvas->shared[at];
    return (uint16_t)bits;
}
