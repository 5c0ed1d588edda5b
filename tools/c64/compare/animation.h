// Comparing an animation with its art, and the 6502's player with the model.
#pragma once

#include "tools/c64/artwork.h"

// All zeros if the player was not run.
typedef struct {
    int worst_cycles, worst_frame;
    int late_frames, first_late_frame; // that are not drawn within their delays
    int least_delay;                   // with which none would be
} AnimationCosts;

// `characters` gets how many were shown.
bool animation_compare(const Settings *settings, const Artwork *artwork, const Asset *asset,
                       AnimationCosts *costs, int *characters, GError **error);
