// What previews and the runnable outputs show: a path's frames, the one view of --camera, or a tour of the
// layers.
#pragma once

#include "lib/cli/job.h"
#include "tools/zx/layout.h"

enum {
    TOUR_PICTURES = 256
};

typedef struct {
    int pictures;
    bool is_path; // which needs no views
    View views[TOUR_PICTURES];
} Tour;

// Hands --camera to tour_plan. It travels in the asset's options, which are not written out.
bool tour_take_camera(const Settings *settings, Asset *asset, GError **error);

bool tour_plan(const Asset *asset, Tour *tour, GError **error);

// Copies the ZX_SCREEN_BYTES of the first picture.
bool tour_first_screen(const Asset *asset, uint8_t *screen, GError **error);

// Each picture stays for as many video frames as the next one takes to draw.
bool tour_play(const Asset *asset, int first, Viewer *viewer, void *context, GError **error);
