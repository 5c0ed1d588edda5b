// The layer's picture and the foreground's, as they were read and as they were fitted to the Amiga's colours.
#pragma once

#include "tools/amiga/fit/ink_picture.h"
#include "tools/amiga/settings.h"

struct Artwork {
    const char *path;
    Art *layer_art, *foreground_art; // the second may be NULL
    InkPicture *layer, *foreground;
    bool is_repainted; // by --reduce, so what rounding would lose no longer matters
};
