// What playing an asset on the model counts.
#pragma once

#include "lib/stages.h"
#include "tools/amiga/layout.h"
#include "tools/amiga/model/amiga.h"

struct Costs {
    AmigaLayout layout;
    Usage worst; // each figure is the worst that any frame has
    int moving_frames;
    int64_t blits, blitted_words;
    int most_blitted_words;
    double call_lines, most_call_lines; // raster lines that the player takes
    int counted_bytes;                  // lists and sprites, as the article counts them
};
