// What playing an asset on the model counts.
#pragma once

#include "lib/stages.h"

// All zeros if the player was not run.
typedef struct {
    int worst_cycles, worst_frame;
    int late_frames, first_late_frame; // that are not drawn within their delays
    int least_delay;                   // with which none would be
} AnimationCosts;

// Bytes and blocks are the packer's to count.
struct Costs {
    int free_lines; // that a stream's scroller leaves its loader; 0 if none was run
    int characters; // that the maps use
    AnimationCosts animation;
    int decoder_cycles; // that a pixel packer's decoder takes; 0 if none was run
};
