// Which SAT entry each need takes. A level whose sprites all wrap gives each its own. Landmarks come and go,
// so their level has only as many entries as its busiest frame needs.
#pragma once

#include "tools/msx/encode/design.h"

typedef struct {
    int count;
    uint8_t entries[]; // for each need, counted from the first parallax entry
} Seating;

Seating *seating_new(const LevelDesign *design);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Seating, g_free)
