// Palettes: VICE's .vpl, GIMP's .gpl, JASC, lists of RRGGBB, RIFF, raw bytes, or a picture.
#pragma once

#include "lib/image.h"

// For the names of files that may hold one.
#define PALETTE_EXTENSIONS "vpl gpl pal act hex txt png gif bmp iff lbm ilbm tga ase aseprite"

// Goes by the content. Returns how many colours there are, or 0 on an error.
int palette_file_read(GBytes *file, Colour colours[MAX_PALETTE], GError **error);
