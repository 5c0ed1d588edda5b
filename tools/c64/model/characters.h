// The playback model of the character modes. It shares no logic with the encoder.
#pragma once

#include "tools/c64/characters.h"

// One of an asset's maps, as vic_show draws a bitmap. It marks the characters that it fetches in `fetched`.
Image *characters_show(const Asset *asset, const CharacterLayout *layout, int map, CodeSet *fetched,
                       GError **error);
