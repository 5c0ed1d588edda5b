// The options that say how a sheet is read.
#pragma once

#include "lib/cli/job.h"
#include "lib/transparency.h"
#include "tools/plus4/inks.h"

typedef struct {
    int cell_width, cell_height; // in pixels of the file
    int bits;                    // 0 if the art decides
    bool wide;                   // a pixel of the file is a whole multicolour pixel
    Key key;
    Inks inks;
} Reading;

extern const Option reading_options[];

// With an asset, an option that is not given is the one that it was converted with.
bool reading_parse(const Settings *settings, const Asset *asset, Reading *reading, GError **error);
bool reading_check_options(const Settings *settings, GError **error);
