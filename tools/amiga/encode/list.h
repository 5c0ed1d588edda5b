// The frame of every layer's Copper list, and the control words of its sprites. docs/amiga-formats.md has the
// layout.
#pragma once

#include "formats/bytes.h"
#include "tools/amiga/encode/plan/timing.h"

static inline void list_add(GByteArray *list, unsigned first, unsigned second)
{
    append_be(list, 4, first << 16 | second);
}

// A list with its pointers still 0, and the layer's first colours.
GByteArray *list_new(const Ink colours[4]);

// What comes before a line's own instructions if the game has colour writes there: a WAIT, and idle MOVEs,
// whose offset goes into `slots`.
void list_add_colour_writes(GByteArray *list, GByteArray *slots, const ScreenSetup *setup,
                            const Timing *timing, int y);
int list_colour_write_bytes(const ScreenSetup *setup, int y);

// Adds `slots` to the asset, unless there are none.
bool list_add_slots(Asset *asset, const GByteArray *slots, GError **error);

void list_add_line(GByteArray *list, const CopperLine *line, const Timing *timing, int y);
void list_add_end(GByteArray *list);

// Writes an address into a pair of MOVEs whose first value is at `offset`.
void list_set_address(GByteArray *list, size_t offset, unsigned address);

// SPRxPOS in the upper half and SPRxCTL in the lower, for a sprite that DMA shows on these lines.
uint32_t sprite_control_words(int x, int top, int lines);
