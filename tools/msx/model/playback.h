// The playback model: the player feeds the sprite hardware, which draws over the foreground.
#pragma once

#include "tools/msx/model/player.h"

typedef struct {
    StoredLevel stored;
    ParallaxPlayer player;
    uint8_t pens[PALETTE_ENTRIES]; // what `screen` holds for each colour
    uint8_t *foreground;           // all of it, in pens
    uint8_t screen[SCREEN_WIDTH * TALL_SCREEN];
    int frame; // the next
} LevelPlayback;

// `pens` may be NULL for the colours' own numbers.
LevelPlayback *playback_new(const StoredLevel *stored, const uint8_t *pens, GError **error);
void playback_free(LevelPlayback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LevelPlayback, playback_free)

// Draws on `screen` what the player shows next, over the foreground of that frame.
bool playback_show(LevelPlayback *playback, int frame, GError **error);

// Draws the next frame on `screen`, and makes the uploads that happen while it is shown.
bool playback_step(LevelPlayback *playback, GError **error);
