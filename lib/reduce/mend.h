// Making nearly legal art legal, by changing as few pixels as can be.
#pragma once

#include "lib/art.h"
#include "lib/reduce/rules.h"

// In place of a palette entry: the colour stands for none of the machine's.
enum {
    ENTRY_STRAY = -1
};

// `entries` says which entry each of the art's colours stands for. `changed` gets the numbers of the pixels
// that change, as ints. The art must have no translucent pixels.
Image *mend_art(const Art *art, const int *entries, const ColourRules *rules, GArray *changed,
                GError **error);
