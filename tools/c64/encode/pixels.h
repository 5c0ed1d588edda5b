// Arranging a still picture for the packers that code pixels.
#pragma once

#include "tools/c64/settings.h"

// Refuses a picture of a size that the packer does not take.
bool pixels_check_size(const Packer *packer, int columns, int rows, GError **error);

// Chooses among the grids, which differ in their backgrounds.
Arrangement pixels_arrange(const Host *host, const SharedSettings *settings, CellGrid *const *grids,
                           int grid_count);
