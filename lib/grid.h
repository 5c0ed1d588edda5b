// Finding the frames of a sprite sheet whose cell size was not given.
#pragma once

#include "lib/art.h"

// Whether the sheet may be cut into frames of the usual size. If that cuts through sprites or leaves a
// remainder, it fails and names the --cell that fits, up to the largest. If the art leaves room for doubt, a
// note says so.
bool grid_guess(const Host *host, const Art *sheet, Size usual, Size largest, GError **error);

// The options for a sheet with blank lines between its frames, such as "--cell 24x24 --spacing 1", or NULL.
// They must give more than so many frames.
char *grid_find_spacing(const Image *sheet, Size largest, int more_than);
