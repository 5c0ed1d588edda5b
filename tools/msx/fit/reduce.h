// What --reduce does to a level: a sprite gets a colour a row, and the foreground two in each 8x1 pixels. No
// mask changes.
#pragma once

#include "lib/stages.h"
#include "tools/msx/fit/palette.h"

// `palette` is the one that the level starts from. Afterwards palette_fit finds room for every colour.
bool reduce_level(const Host *host, const SharedSettings *settings, const LevelPalette *palette, Level *level,
                  GError **error);
