// Comparisons that several kinds of asset need.
#pragma once

#include "tools/c64/artwork.h"

bool compare_pixels(const Image *shown, const Image *art, GError **error);
bool compare_border(int shown, const Settings *settings, const Artwork *artwork, GError **error);
bool compare_delay(int delay, const Artwork *artwork, int frame, GError **error);
bool compare_set(const Asset *asset, const CharacterLayout *layout, const Artwork *artwork, GError **error);
