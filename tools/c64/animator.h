// How player/animate_entries.asm is set up and called.
#pragma once

#include "tools/c64/animation.h"

enum {
    ANIMATOR_START = 0x2aa,
    ANIMATOR_INIT = ANIMATOR_START,
    ANIMATOR_STEP = ANIMATOR_START + 7
};

// Its code, which goes to ANIMATOR_START, for a buffer and a bitmap and screen RAM at these addresses.
GBytes *animator_code(const AnimationLayout *layout, int buffer, int bitmap, int screen);
