// The playback model of an animation: it follows the steps, and draws into the VIC-II's memory. It shares no
// logic with the encoder.
#pragma once

#include "tools/c64/animation.h"

typedef struct {
    const Asset *asset;
    AnimationLayout layout;
    uint8_t bitmap[C64_BITMAP_BYTES], screen[C64_SCREEN_CELLS], colour[C64_SCREEN_CELLS];
    int next_byte, next_cell; // of the steps, and of the pool
    int steps_taken, loop_byte, loop_cell;
    int delay; // of the frame that is drawn
    CodeSet fetched;
} Projector;

// For g_free. Nothing is drawn yet.
Projector *projector_new(const Asset *asset, GError **error);

// Draws the next frame. The one after the last is the first again.
bool projector_step(Projector *projector, GError **error);

Image *projector_show(Projector *projector, GError **error);
