// What the player does to VRAM, and how long it takes. Either kind can be played forwards from here.
#pragma once

#include "tools/msx/model/state.h"

// With the MSX's wait on each opcode fetch, from a routine's first instruction to the end of its RET.
enum {
    SPLIT_TSTATES = 57
};

bool player_init(ParallaxPlayer *player, const StoredLevel *stored, GError **error);
bool player_frame(ParallaxPlayer *player, GError **error);

// The most that any values of R#18 and R#23 would add to the latest frame_tstates.
int player_scroll_tstates(const ParallaxPlayer *player);

// Fails on an upload to a slot that is on show, or is the game's.
bool player_upload(ParallaxPlayer *player, GError **error);

// Fills the parallax slots with the rubbish that VRAM held at first.
void player_spoil_slots(ParallaxPlayer *player);

// Fails if the streams go on.
bool player_finish(const ParallaxPlayer *player, GError **error);
