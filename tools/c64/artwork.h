// A still picture or the sections of a stream, as they were read and as they were fitted.
#pragma once

#include "tools/c64/encode/builder.h"
#include "tools/c64/fit/tune.h"
#include "tools/c64/settings.h"

struct Artwork {
    PaletteChoice palette;
    GPtrArray *pictures; // of Picture, one for each source
    Tune *tune;          // or NULL
    GArray *delays;      // of int, for frames; NULL for sprites that have none

    // A still picture
    Fit fit;

    GBytes *character_set; // of --set, or NULL

    // Sprites. The one picture holds all the frames
    Frames *frames;
    int clear_colour; // that the user gave or the sheet has in place of clear pixels, or NO_COLOUR

    // A stream
    GPtrArray *sections;
    Builder builder;
    GError *obstacle; // why our own scroller cannot open the borders of art that has some, or NULL
};

static inline Picture *artwork_picture(const Artwork *artwork, int number)
{
    return artwork->pictures->pdata[number];
}
