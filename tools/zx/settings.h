// What the user asks of beam-zx.
#pragma once

#include "lib/stages.h"
#include "tools/zx/layout.h"

typedef struct {
    bool is_given;
    View view;
} FixedView;

// The art's colours that become ink. The others become paper.
typedef struct {
    int count; // 0 if that is to follow from the attributes
    Colour colours[2 * LAYERS];
} InkColours;

struct Settings {
    SharedSettings shared;
    const char *layers[LAYERS]; // paths, or NULL. Without any, the first source is a map that holds them all
    Import imports[LAYERS];
    bool wraps[CAMERA_NUMBERS];
    const char *attributes; // see attribute_parse. NULL takes them from the art
    bool attributes_are_file;
    const uint8_t *screen_attributes; // in their place, those of a screen that is being verified
    InkColours inks;
    const char *path;
    ZxMachine machine;
    Renderer renderer;
    bool double_buffer;
    FixedView camera;
    int max_tstates;
};

static inline bool is_one_map(const Settings *settings)
{
    return !settings->layers[BACK] && !settings->layers[MIDDLE] && !settings->layers[FRONT];
}
