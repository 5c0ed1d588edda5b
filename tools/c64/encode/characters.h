// Pictures as a character set and a map each.
#pragma once

#include "tools/c64/artwork.h"

Asset *characters_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);
