// What two frames that share colour RAM allow in a cell.
#pragma once

#include "tools/c64/artwork.h"

// The values of colour RAM, a bit each, with which both frames can show their colours.
uint32_t interlace_colour_choices(const uint32_t used[2], int background);

// Finds the backgrounds with which every cell can be shown. With --reduce it repaints cells until there is
// one.
bool interlace_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
