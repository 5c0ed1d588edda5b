// An interlaced picture as two bitmaps that pack small together.
#pragma once

#include "tools/c64/artwork.h"

Asset *interlace_outline(const Settings *settings, const Artwork *artwork);
Asset *interlace_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);
