// What the user asks of beam-msx.
#pragma once

#include "lib/stages.h"
#include "tools/msx/layout.h"
#include "tools/msx/setup.h"

enum {
    CAMERA_Y_FROM_MAP = INT_MIN
};

struct Settings {
    SharedSettings shared;
    SpriteSetup setup;
    const char *palette, *gameplay; // paths, or NULL
    char **camera_paths;            // one for each level, or NULL
    bool fills_holes;
    int hole_size;
    MapperKind mapper;
    int sat_address; // for the player's source

    // These override the map. They are 0 or NULL if they are not given.
    int64_t speed; // in millionths of a pixel
    int camera_y;  // or CAMERA_Y_FROM_MAP
    int split;
    const char *layers, *colour_tables;

    const char *advice; // where it goes, or NULL if none is wanted
    int max_uploads;
    const Asset *stored; // while that is being verified
    GameLayout stored_layout;
};
