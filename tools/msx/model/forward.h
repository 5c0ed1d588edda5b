// What player/parallax.asm does. model/player.h describes the routines.
#pragma once

#include "tools/msx/model/state.h"

bool forward_init(ParallaxPlayer *player, GError **error);
bool forward_frame(ParallaxPlayer *player, GError **error);
bool forward_upload(ParallaxPlayer *player, GError **error);
bool forward_finish(const ParallaxPlayer *player, GError **error);
