// Fixed patterns, which give each 16 px column a channel whatever the picture is.
#pragma once

#include "tools/amiga/encode/layer.h"
#include "tools/amiga/encode/plan/timing.h"

enum {
    MAX_COLUMNS = 32,
    PAIRS = 8 // a scrolling list has this many sets of positions: each serves an odd x and the even one below
};

// What a line must write. Bits 1 to 3 are the colours that change, by code.
enum {
    NEED_COLOURS = 0x0e,
    NEED_RETURN = 0x10, // the reused channels move back to their first columns
    NEED_REUSE = 0x20,  // and on to their later ones,
    NEED_DATA = 0x40,   // with new words
    NEED_DATB = 0x80,
    NEED_SPRITES = 0xf0
};

typedef struct {
    const ScreenSetup *setup;
    Timing timing;
    int left; // the first column's x; if it scrolls, the least
    int columns;
    uint8_t channel[MAX_COLUMNS];
    int first_column[CHANNELS]; // -1 if the channel has none
} Pattern;

// Finds the layout's cheapest pattern that shows any picture with these colour changes. If there is none, it
// leaves `columns` 0.
void pattern_find(Pattern *pattern, const ScreenSetup *setup, unsigned colour_changes);

// The same for lines that need just these writes.
void pattern_find_for(Pattern *pattern, const ScreenSetup *setup, unsigned needs);

static inline int pattern_x(const Pattern *pattern, int column)
{
    return pattern->left + SPRITE_WIDTH * column;
}

// Pair 0 is furthest right.
static inline Shift pair_shift(int pair)
{
    return (Shift){14 - 2 * pair, 15 - 2 * pair};
}

// A line's writes, in no order yet.
void pattern_list_writes(const Pattern *pattern, unsigned needs, CopperLine *line);

// Schedules a line's writes, without their values. A scrolling line's order suits every pair, for which
// pattern_retime then times it.
bool pattern_line(const Pattern *pattern, unsigned needs, CopperLine *line);
void pattern_retime(const Pattern *pattern, CopperLine *line, int pair);

// The line below the layer, which turns off the channels that the Copper feeds.
void pattern_closing_line(const Pattern *pattern, CopperLine *line);

// What a MOVE writes, given its column's x and words, and the line's colours.
uint16_t pattern_value(const CopperOp *op, int x, Words words, const Ink colours[4]);
