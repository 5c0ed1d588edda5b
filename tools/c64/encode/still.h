// From a picture that fits the VIC-II to an asset that packs small.
#pragma once

#include "lib/search/anneal.h"
#include "tools/c64/settings.h"

Asset *still_outline(const Settings *settings, const Picture *picture, Fit fit);
Asset *still_encode(const Host *host, const Settings *settings, const Picture *picture, Fit fit,
                    GError **error);

// For other kinds that are made of bitmaps. The first is the search alone, for art.
C64Bitmap *still_arrange(const Host *host, const Settings *settings, const Picture *picture, Fit fit,
                         GError **error);
uint32_t backgrounds_to_try(const Image *picture, Fit fit); // a bit each
int bitmap_start_tries(Effort effort);
Schedule bitmap_schedule(const Host *host, const SharedSettings *shared, int cells);
