// Finding a background for each line of an FLI picture.
#pragma once

#include "tools/c64/artwork.h"

// The colours that a line of a cell shows, a bit each.
uint32_t fli_line_colours(const Image *picture, int cell, int line);

// Fills in the artwork's line_backgrounds. With --reduce, art that has none is repainted for one background.
bool fli_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
