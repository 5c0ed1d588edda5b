// Which colours a machine can show where.
#pragma once

#include "lib/image.h"

enum {
    MAX_MACHINE_COLOURS = 4096,
    MAX_SHARED_COLOURS = 16,
    MAX_CELL_PALETTE = 16, // the most entries that cells may choose from; lines may choose from any number
    MAX_CELL_COLOURS = 4,  // shared and own together
    MAX_CELL_PIXELS = 64   // counting a wide pixel as one
};

// A pixel takes one of the colours that the whole picture shares, or one of its cell's own.
typedef struct {
    const Colour *palette;
    int palette_size;
    int pixel_width; // 1, or 2 if pixels come in pairs

    int shared_colours;
    int given_count; // the first shared colours are settled, and the others are to be chosen
    int given[MAX_SHARED_COLOURS];
    uint16_t never_shared; // entries, a bit each
    uint16_t never_own;    // the same for a cell's own

    int own_colours;                   // 0 if there are no cells
    int cell_width, cell_height;       // in pixels of the art. Without a width, each line is a cell
    uint16_t rivals[MAX_CELL_PALETTE]; // for each entry, those that cannot be in one cell with it
    bool clear_takes_a_colour;         // of a cell's own, where the cell has clear pixels
    int changing_colours; // of a line's own: only so many ever differ from the line above, and one at a time

    bool is_tiled; // equal places should stay equal, so a dither that is not asked for is the ordered one
} ColourRules;

static inline bool rules_may_share(const ColourRules *rules, int entry)
{
    return entry >= MAX_CELL_PALETTE || !(rules->never_shared >> entry & 1);
}

// A repainted picture has the art's size and origin. Its pixels are clear or have the palette's colours. If
// that has fewer than MAX_PALETTE entries the picture is indexed by them, and one more entry is the clear
// one. A new one is all clear.
Image *repainted_picture_new(const Image *art, const ColourRules *rules, GError **error);

static inline void repainted_picture_set(Image *picture, const ColourRules *rules, int pixel, int entry)
{
    picture->pixels[pixel] = rules->palette[entry];
    if (picture->indices)
        picture->indices[pixel] = (uint8_t)entry;
}
