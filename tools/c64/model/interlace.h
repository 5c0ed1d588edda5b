// The playback model of an interlaced picture. It shares no logic with the encoder.
#pragma once

#include "tools/c64/interlace.h"

// Frame 0 or 1, as vic_show draws a bitmap.
Image *interlace_show(const Asset *asset, const InterlaceLayout *layout, int frame, GError **error);
