// Fitting a stream's sections and its tune to a scroller.
#pragma once

#include "tools/c64/artwork.h"

bool stream_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error);
