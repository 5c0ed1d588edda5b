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

// False if the strays alone are more than slips.
bool reduce_may_mend(const Art *art, const int *entries);

// Mends the art if that is slight, and says which pixels changed. Otherwise, or without `entries`, which are
// as for mend_art, it leaves `mended` NULL.
bool reduce_try_mending(const Host *host, const Art *art, const int *entries, const ColourRules *rules,
                        Image **mended, GError **error);

// Says that the art was fitted, and how if the user did not choose that.
void reduce_tell_fitted(const Host *host, const SharedSettings *settings, Dither dither);

// Mends nearly legal art and fits any other, and says what it did; of legal art, nothing.
Image *reduce_art(const Host *host, const SharedSettings *settings, const Art *art, const int *entries,
                  const ColourRules *rules, GError **error);
