// Comparing an animation with its art, and the 6502's player with the model.
#pragma once

#include "tools/c64/artwork.h"

bool animation_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                       Comparison *comparison, GError **error);
