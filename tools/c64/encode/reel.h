// What each frame of an animation draws, as runs of cells from a pool. It knows cells only by their numbers.
#pragma once

#include "lib/error.h"

typedef struct {
    GArray *pool; // of int: places among all the frames' cells. The first frame's come first
    GByteArray *steps;
} Reel;

// `cells` has a number, as an int, for each cell of each frame; equal cells have equal ones, below `kinds`.
Reel reel_make(const GArray *cells, int kinds, const GArray *delays, int cell_bytes);

void reel_clear(Reel *reel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reel, reel_clear)
