// What --reduce does to a picture or a section.
#pragma once

#include "tools/c64/settings.h"

typedef struct {
    const Image *picture;  // it is opaque, unless it is of sprites
    const int8_t *numbers; // each pixel's VIC-II colour, or ENTRY_STRAY
    const Colour *palette;
} Unfitted;

// The background and the sprites' colours of the first section whose borders had to be fitted. Later ones
// take the same, since the scroller cannot change them all at a join.
typedef struct {
    int count;
    int colours[MAX_CODES];
} BorderColours;

// Returns a picture whose indices are the VIC-II's colours.
Image *repaint_picture(const Host *host, const Settings *settings, const Unfitted *unfitted,
                       BorderColours *border, GError **error);
