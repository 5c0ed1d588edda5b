// Following the SAT and its colours from frame to frame.
#pragma once

#include "tools/msx/encode/streams/seating.h"

// An entry keeps its Y and its colours while it is hidden.
typedef struct {
    uint8_t y, x, pattern; // x is PARKED if it is hidden
    uint8_t colours[SHAPE_SIDE];
} SatEntry;

typedef struct {
    const LevelDesign *design;
    const Seating *seating;
    int frame;
    SatEntry entries[SAT_ENTRIES];
} SatState;

// Before frame 0, with each entry as it will first appear.
SatState sat_start(const LevelDesign *design, const Seating *seating);
void sat_advance(SatState *sat);

// R#6 for each half.
void sat_put_pats(const SatState *sat, GByteArray *record);

// Each entry's X and pattern number.
void sat_put_entries(const SatState *sat, GByteArray *record);
