// The options that say how a sheet is read.
#pragma once

#include "lib/cli/job.h"
#include "tools/plus4/inks.h"

typedef enum {
    KEY_USUAL, // alpha, or magenta in a file that has none
    KEY_NONE,
    KEY_COLOUR,
    KEY_INDEX
} KeyKind;

typedef struct {
    int cell_width, cell_height; // in pixels of the file
    int bits;                    // 0 if the art decides
    bool wide;                   // a pixel of the file is a whole multicolour pixel
    KeyKind key;
    Colour key_colour;
    int key_index;
    Inks inks;
} Reading;

extern const Option reading_options[];

// With an asset, an option that is not given is the one that it was converted with.
bool reading_parse(const Settings *settings, const Asset *asset, Reading *reading, GError **error);
bool reading_check_options(const Settings *settings, GError **error);
