// What player/parallax_reversible.asm does. model/player.h describes the routines that the other has too.
#pragma once

#include "tools/msx/model/state.h"

bool reversible_init(ParallaxPlayer *player, GError **error);
bool reversible_frame(ParallaxPlayer *player, GError **error);

// It stops at the ends of the level. It sets `uploads` and `upload_tstates`, as does a jump.
bool reversible_move(ParallaxPlayer *player, int steps, GError **error);

// To a frame that the level has, with nothing on show.
bool reversible_jump(ParallaxPlayer *player, int frame, GError **error);

// That of the key frame from which a jump walks to this frame.
int reversible_key_number(const StoredLevel *stored, int frame);
