// The three layers, with any camera path and attributes, as they were read and as they were fitted.
#pragma once

#include "lib/camera_path.h"
#include "tools/zx/scene.h"
#include "tools/zx/settings.h"

struct Artwork {
    Art *arts[LAYERS]; // NULL for a layer that is left out
    const char *paths[LAYERS];
    Axis axes[CAMERA_NUMBERS]; // only `wraps` is set
    bool has_chosen_layers;    // some file has layers for --layers to choose from
    CameraPath *cameras;       // or NULL
    bool has_attributes;       // otherwise they are set when the art is fitted
    uint8_t attributes[ZX_ATTRIBUTE_BYTES];

    Scene *scene;
    GArray *path; // of View, each within the scene's ranges; NULL without `cameras`
};

// Whether a layer's picture, or its repeats, reach over the whole screen.
static inline bool artwork_fills_screen(const Artwork *artwork, int layer)
{
    const Art *art = artwork->arts[layer];
    return art && (art->width >= ZX_WIDTH || artwork->axes[2 * layer].wraps) &&
           (art->height >= ZX_HEIGHT || artwork->axes[2 * layer + 1].wraps);
}
