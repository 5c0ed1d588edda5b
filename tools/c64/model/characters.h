// The playback model of the character modes. It shares no logic with the encoder.
#pragma once

#include "tools/c64/characters.h"

// What the VIC-II reads cell by cell.
typedef struct {
    int columns, rows;
    const uint8_t *screen, *colour;
} VideoMatrix;

VideoMatrix characters_map(const Asset *asset, const MapLayout *map);

// A matrix in the asset's set, as vic_show draws a bitmap. It marks the characters that it fetches in
// `fetched`.
Image *characters_show(const Asset *asset, const CharacterLayout *layout, VideoMatrix matrix,
                       CodeSet *fetched, GError **error);
