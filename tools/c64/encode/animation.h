// Frames as a pool of cells, which is searched as a picture is, and the steps that draw them.
#pragma once

#include "tools/c64/artwork.h"

Asset *animation_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);
