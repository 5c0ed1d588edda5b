// Repainting art so that a machine can show it: --reduce. rules.h describes the pictures that these return.
// Pixels that are less than half opaque are clear.
#pragma once

#include "lib/reduce/rules.h"
#include "lib/stages.h"

enum {
    MAX_FITTED_PIXELS = 1 << 23
};

// The dither that the user gave, or else the one that suits the picture.
Dither reduce_choose_dither(const SharedSettings *settings, const ColourRules *rules, const Image *picture);

// Searches for the legal picture that looks most like this one. A wide pixel is clear only if both halves
// are.
Image *reduce_fit(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                  GError **error);

// Whether changing so many pixels would leave the art as it was drawn, but for slips.
bool reduce_is_slight(const Art *art, int changed_pixels);

// These say what was done. `changed` has the numbers of pixels, as ints, which are offered for --explain.
void reduce_tell_mended(const Host *host, const Image *art, const Image *mended, const GArray *changed);
void reduce_tell_fitted(const Host *host, const SharedSettings *settings, Dither dither);

// Mends nearly legal art and fits any other, and says what it did; of legal art, nothing. `entries` are as
// for mend_art. Without them the art is fitted.
Image *reduce_art(const Host *host, const SharedSettings *settings, const Art *art, const int *entries,
                  const ColourRules *rules, GError **error);
