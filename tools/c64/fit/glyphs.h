// Which characters can show a cell.
#pragma once

#include "lib/tiles/record_set.h"
#include "tools/c64/characters.h"

// A character's eight bytes, line n in bits 8n to 8n + 7.
typedef uint64_t Glyph;

// For each colour, the bits of a narrow glyph that have it.
typedef struct {
    uint64_t pixels[C64_COLOURS];
    uint64_t used; // colours, a bit each
} CellArt;

// A mode with its colours settled. The sets of colours have a bit for each.
typedef struct {
    const CharacterMode *mode;
    uint8_t registers[MAX_REGISTERS];
    uint16_t own_colours;            // that colour RAM may hold
    uint16_t narrow_inks, wide_inks; // of those, the ones that it may draw
} Scheme;

// The ways to show a cell with one character. Each is a bit: 16 times the screen byte's bank, which is its
// top two bits in ECM and otherwise 0, plus colour RAM.
typedef uint64_t Ways;

enum {
    MAX_RENDERINGS = 64
};

#define GLYPH_LOW_BITS 0x5555555555555555U // of each wide pixel

// Both bits of the wide pixels that have this code.
static inline uint64_t glyph_wide_pixels(Glyph glyph, int code)
{
    return ((code & 1 ? glyph : ~glyph) & (code & 2 ? glyph : ~glyph) >> 1 & GLYPH_LOW_BITS) * 3;
}

// Where a bit of a cell's glyph lies in the picture.
static inline int cell_pixel_place(const Image *picture, int cell, int bit)
{
    int columns = picture->width / 8;
    return (cell / columns * 8 + bit / 8) * picture->width + cell % columns * 8 + 7 - bit % 8;
}

// Adds a picture's cells to a set of CellArt, and their numbers there to an array of int.
void cells_collect(const Image *indexed, RecordSet *arts, GArray *numbers);

// Colour RAM may repeat a register's colour, so a character can serve with more codes than the cell has
// colours.
Ways ways_to_show(const Scheme *scheme, const CellArt *art, Glyph glyph);

// Lists the characters that show the cell with one code for each colour. 0 if the cell is not legal.
int list_renderings(const Scheme *scheme, const CellArt *art, Glyph glyphs[MAX_RENDERINGS]);

typedef enum {
    COVER_PLAIN,  // each cell has the rendering that draws least in colours of its own, which leaves those
                  // free
    COVER_FEW,    // each has one of its renderings, and they share as many as they can
    COVER_FEWEST, // each has any character that can show it
    COVER_KINDS
} Cover;

// Returns characters for all the cells, which must be legal, as an array of Glyph.
GArray *cover_cells(const Scheme *scheme, const RecordSet *arts, Cover cover);

// COVER_FEW's count, roughly and quickly.
int estimate_characters(const Scheme *scheme, const RecordSet *arts);

Glyph glyph_read(const uint8_t *bytes);
void glyph_write(uint8_t *bytes, Glyph glyph);
