// What the user asks of beam-amiga.
#pragma once

#include "lib/stages.h"

enum {
    UNSET = -1
};

typedef enum {
    LAYOUT_SEARCH,
    LAYOUT_PARKED,
    LAYOUT_ARTICLE
} ChannelLayout;

// Pixels a frame. Each is half of the one before.
typedef enum {
    SPEED_2,
    SPEED_1,
    SPEED_HALF,
    SPEED_QUARTER
} Speed;

struct Settings {
    SharedSettings shared;
    int colour0;            // or UNSET
    const char *foreground; // a path, or NULL
    Import foreground_import;

    bool scroll;
    Speed speed;
    int buffer_columns; // 0 for tiles and a map
    ChannelLayout channel_layout;
    Rect window; // any part may be UNSET
    int position[2];
    int planes, margin;
    int fetch; // 0 for the latest that the window allows
    bool overlay;
    int colour_writes;   // left for the game on each of
    int colour_lines[2]; // these lines of the picture: the first and how many, or 0 for all

    int max_cycles, max_chip, max_lines;
    int call_line;
};
