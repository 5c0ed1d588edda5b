// Lines of one colour look the same at any position, so on a run of them a scrolling layer's sprites can
// stand still, and the blitter has nothing to patch.
#pragma once

#include "tools/amiga/encode/plan/pattern.h"

// A write to a frozen sprite has its value already, and this for its column.
enum {
    FROZEN = -1
};

typedef struct {
    CopperLine first;  // puts every channel in its frozen place
    CopperLine middle; // repeats
    CopperLine last;   // gives the channels back to the scrolling pattern
    int thawed;        // the writes that do that, which are patched
} Freeze;

// Returns whether this pattern's screen allows it.
bool freeze_plan(Freeze *freeze, const Pattern *scrolling);

// Bit 0 of x still moves, so a pattern that repeats every 2 px will do as well as one colour.
static inline bool can_freeze(Words words)
{
    return ((words ^ words >> 2) & 0x3fff3fff) == 0;
}
