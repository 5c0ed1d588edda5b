// How many video frames each frame of an animation stays.
#pragma once

#include "lib/error.h"

enum {
    LONGEST_DELAY = 255,
    USUAL_DELAY = 8,
    MAX_GIVEN_DELAYS = 256
};

// The user's, for the frames in turn. The last holds for the rest.
typedef struct {
    int count;
    int of[MAX_GIVEN_DELAYS];
} Delays;

// Returns one for each of the `durations`, which are as in a Film. They may be above LONGEST_DELAY.
GArray *delays_settle(const Delays *given, const GArray *durations, bool is_for_ntsc, GError **error);
