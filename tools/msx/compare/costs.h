// What playing a level on the model counts.
#pragma once

#include <stdint.h>

typedef struct {
    int frames;
    int peak_uploads, uploads; // the peak is of a step
    int64_t tstates;           // forwards, without scrolling
    // With the worst scrolling: a whole frame's, and the part that must fit the vertical blank
    int worst_tstates, worst_blank_tstates;
    int repainted_pixels;

    // With --reversible, where the two above allow for double steps
    int worst_single_tstates, worst_jump_tstates;
    int moves;
} LevelCosts;
