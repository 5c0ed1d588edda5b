// Reading the three layers, from pictures or from Tiled maps.
#pragma once

#include "lib/camera_path.h"
#include "lib/cli/job.h"
#include "lib/tiles/cell.h"
#include "lib/transparency.h"
#include "tools/zx/layout.h"

enum {
    PAPER,
    INK
};

// The picture repeats in both directions, though the camera only sees that if the layer wraps.
typedef struct {
    int width, height;
    uint8_t *codes; // PAPER, INK or CODE_CLEAR
} Layer;

typedef struct {
    Layer layers[LAYERS];
    Axis axes[CAMERA_NUMBERS];
} Scene;

typedef struct {
    const char *paths[LAYERS]; // NULL for a layer that is left out
    bool is_one_map;           // paths[BACK] is a Tiled map that holds all the layers
    bool wraps[CAMERA_NUMBERS];
    Key key;
} SceneFiles;

extern const Option scene_options[];

// Sets `wraps` and `key`.
bool scene_take_options(const Settings *settings, SceneFiles *files, GError **error);

Scene *scene_read(Job *job, const SceneFiles *files, GError **error);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

Plane *layer_plane(const Layer *layer);

// An array of View, each within the scene's ranges.
GArray *scene_read_path(Job *job, const Scene *scene, const char *path, GError **error);

// Writes the layers one below the other for --explain. `marks` has an array of Rect for each layer, or is
// NULL.
bool scene_explain(Job *job, const Scene *scene, GArray *const *marks, GError **error);
