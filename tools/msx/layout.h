// An asset's constants, which docs/msx-formats.md describes.
#pragma once

#include "lib/asset.h"
#include "tools/msx/mappers.h"

enum {
    MAX_LEVELS = 100,
    MAX_FRAMES = 65535,
    NO_SILHOUETTE = -1,
    NO_CHECKSUM = -1
};

typedef struct {
    int streams_bank, streams_bytes, pat_offset, sat_offset;
    int frames, peak_uploads;
    int foreground_bank, foreground_bytes, map_offset, characters_offset;
    int map_x, map_y, map_columns, map_rows;
    int silhouette; // only version 0.1.0 wrote anything but NO_SILHOUETTE
    int repainted_pixels, repainted_x, repainted_y;
    int art_checksum; // NO_CHECKSUM if the foreground's buffer holds all that was drawn
} LevelLayout;

typedef struct {
    int level_count, patterns, first_pat, gameplay_patterns, gameplay_phases;
    bool holes_filled, reduced, reversible;
    MapperKind mapper;
    LevelLayout levels[MAX_LEVELS];
} GameLayout;

void game_layout_write(GameLayout *layout, Asset *asset);

// Each value is then within its range, and the asset has the right number of buffers.
bool game_layout_read(const Asset *asset, GameLayout *layout, GError **error);

char *level_buffer_name(const GameLayout *layout, int level, const char *part);
