// The search behind reduce_fit, as a kernel.
#pragma once

#include "lib/reduce/rules.h"
#include "lib/stages.h"

typedef Image *PictureFitter(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                             GError **error);
PictureFitter fit_picture_portable, fit_picture_avx2;
