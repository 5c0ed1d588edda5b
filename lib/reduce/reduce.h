// Repainting art so that a machine can show it: --reduce.
//
// A repainted picture has the art's size and origin. Its pixels are clear where the art's are less than half
// opaque (a wide pixel is clear only if both halves are), and elsewhere have the palette's colours. If that has
// fewer than MAX_PALETTE entries the picture is indexed by them, and one more entry is the clear one.
#pragma once

#include "lib/reduce/rules.h"
#include "lib/stages.h"

// In place of a palette entry: the colour stands for none of the machine's.
enum {
    ENTRY_STRAY = -1
};

// Whether a picture is made of plain areas and hard edges, as pixel art is, and not of gradual tones.
bool image_is_flat(const Image *picture);

// The dither that the user gave, or else the one that suits the picture.
Dither reduce_choose_dither(const SharedSettings *settings, const ColourRules *rules, const Image *picture);

// Changes the fewest pixels that make the art legal. `entries` says which entry each of the art's colours
// stands for. `changed` gets the numbers of those pixels, as ints.
Image *reduce_mend(const Art *art, const int *entries, const ColourRules *rules, GArray *changed,
                   GError **error);

// Whether changing so many pixels would leave the art as it was drawn, but for slips.
bool reduce_is_slight(const Art *art, int changed_pixels);

// Searches for the legal picture that looks most like this one. It says nothing.
Image *reduce_fit(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                  GError **error);

// Mends nearly legal art and fits any other, and says what it did; of legal art, nothing. Without `entries`
// the art is fitted. Mended pixels are offered for --explain.
Image *reduce_art(const Host *host, const SharedSettings *settings, const Art *art, const int *entries,
                  const ColourRules *rules, GError **error);
