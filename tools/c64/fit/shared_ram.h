// Cells whose parts each have a screen byte, and share colour RAM: the two frames of interlace, or the eight
// lines of FLI.
#pragma once

#include "tools/c64/artwork.h"

// The values of colour RAM with which a part can show these colours. Both have a bit for each.
uint32_t colour_ram_choices(uint32_t used, int background);

// Finds the backgrounds with which every cell can be shown. With --reduce it repaints cells until there is
// one.
bool shared_ram_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
