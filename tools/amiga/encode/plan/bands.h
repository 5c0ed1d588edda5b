// A scrolling list in bands: runs of lines with the same instructions, in which one blit patches every line.
#pragma once

#include "tools/amiga/encode/columns.h"
#include "tools/amiga/encode/plan/freeze.h"

typedef struct {
    int top, lines; // counted from the columns' top
    CopperLine line;
    bool is_frozen; // its line is timed already, for every pair
} Band;

// Returns an array of Band that covers the columns' lines at the least cost. No band goes on past line 255,
// or has the game's colour writes on only some lines.
GArray *bands_plan(const SpriteLayer *layer, const Columns *columns, const Pattern *pattern);
