// Steering a reversible level as a game might: every step and double step either way, the dearest jumps, and
// a seeded walk that mixes them.
#pragma once

#include "tools/msx/compare/costs.h"
#include "tools/msx/model/playback.h"

// Fails unless the playback's screen is that frame of the level.
typedef bool FrameCheck(void *context, const LevelPlayback *playback, int frame, GError **error);

bool compare_steering(LevelPlayback *playback, FrameCheck *check, void *context, LevelCosts *costs,
                      GError **error);
