// What the user asks of beam-plus4.
#pragma once

#include "lib/stages.h"
#include "tools/plus4/fit/inks.h"
#include "tools/plus4/format.h"

typedef enum {
    MODE_HIRES,
    MODE_MULTICOLOUR,
    MODE_FROM_ART
} TedMode;

struct Settings {
    SharedSettings shared;
    TedMode mode;
    bool wide; // a pixel of the file is a whole multicolour pixel
    TedInks inks;
    const char *compile; // a list of frames, or NULL
    int address;
    bool row_test;
    int program_bank; // or -1
    int max_characters, max_cycles;
};
