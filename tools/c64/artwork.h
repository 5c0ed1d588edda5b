// The pictures of an asset, as they were read and as they were fitted.
#pragma once

#include "tools/c64/encode/builder.h"
#include "tools/c64/fit/overlay.h"
#include "tools/c64/fit/tune.h"
#include "tools/c64/settings.h"

struct Artwork {
    PaletteChoice palette;
    GPtrArray *pictures; // of Picture, one for each source
    Tune *tune;          // or NULL
    GArray *delays;      // of int, for frames; NULL for sprites that have none

    // A bitmap
    Fit fit;
    uint8_t line_backgrounds[C64_HEIGHT]; // of FLI
    Overlay *overlay;                     // or NULL

    GBytes *character_set; // of --set, or NULL

    GPtrArray *frame_pictures; // of Picture: the frames that an animation's or an interlace's one picture was
                               // made of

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

// An asset with the art's palette, and nothing else yet.
Asset *artwork_new_asset(const Artwork *artwork, const Settings *settings);

// Gives it a buffer, and then the set that the user named. It takes both, and returns the asset or NULL.
Asset *artwork_fill_asset(const Artwork *artwork, Asset *asset, const char *name, GByteArray *bytes,
                          GError **error);
