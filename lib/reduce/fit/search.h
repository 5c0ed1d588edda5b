// Lowering the cost of eye.h by trial.
#pragma once

#include "lib/reduce/fit/eye.h"
#include "lib/reduce/fit/mixing.h"

#define search_pixels KERNEL(search_pixels)
#define search_cells KERNEL(search_cells)

// Passes over the picture at most so often, and stops when nothing changes.
void search_pixels(Eye *eye, int passes);

// One pass over the cells that are not settled, which gives each other colours if those look better. A change
// unsettles the cell and its neighbours.
void search_cells(Eye *eye, const PartSamples *cells, bool *is_settled);
