// The playback model of FLI. It shares no logic with the encoder.
#pragma once

#include "lib/asset.h"

Image *fli_show(const Asset *asset, GError **error);
