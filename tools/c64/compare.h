// What playing an asset on the model counts.
#pragma once

#include "lib/stages.h"
#include "tools/c64/compare/animation.h"

// Bytes and blocks are the packer's to count.
struct Costs {
    int free_lines; // that a stream's scroller leaves its loader; 0 if none was run
    int characters; // that the maps use
    AnimationCosts animation;
    int decoder_cycles; // that a pixel packer's decoder takes; 0 if none was run
};
