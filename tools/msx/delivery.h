// Writing the outputs of a call whose levels share their patterns.
#pragma once

#include "tools/msx/game.h"

// An output with % in its name is written for each level, and holds that level and all the patterns. Any
// other holds all the levels.
bool deliver(Job *job, const Game *game, GError **error);

// Whether a name has a % that stands for the level's stem.
bool names_each_level(const char *pattern);
