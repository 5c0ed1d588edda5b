// Two multicolour frames that share colour RAM and the background, as an asset.
#pragma once

#include "tools/c64/layout.h"

// The buffer has both bitmaps, both screens, colour RAM and the background.
typedef struct {
    StillLayout first;
    C64Layout second;
    int shift; // of the second frame to the right, in hires pixels
} InterlaceLayout;

static inline const C64Layout *interlace_parts(const InterlaceLayout *layout, int frame)
{
    return frame ? &layout->second : &layout->first.parts;
}

void interlace_layout_write(const InterlaceLayout *layout, Asset *asset);

// Refuses a layout that does not fit the asset's buffer.
bool interlace_layout_read(const Asset *asset, InterlaceLayout *layout, GError **error);
