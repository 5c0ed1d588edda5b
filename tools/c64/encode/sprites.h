// Frames as sprites, each stored once, and tables that say which are whose.
#pragma once

#include "tools/c64/artwork.h"

Asset *sprites_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);
