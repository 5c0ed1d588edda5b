// An FLI picture as bytes that pack small.
#pragma once

#include "tools/c64/artwork.h"

Asset *fli_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);
