// The levels of one call, which share their patterns, and the asset that holds them.
#pragma once

#include "tools/msx/encode/streams.h"
#include "tools/msx/layout.h"

// Several assets may hold the same buffer, and then share its memory and its packing.
typedef struct {
    GBytes *raw, *packed;
    const Packer *packer; // that `packed` is from
} SharedBuffer;

typedef struct {
    SpriteSetup setup;
    bool holes_filled, reduced;
    MapperKind mapper;
    RecordSet *patterns;
    SharedBuffer pattern_buffer; // from the first asset on
    GPtrArray *levels;           // in their final bytes
} Game;

Game *game_new(const SpriteSetup *setup);
void game_free(Game *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Game, game_free)

bool game_add_level(Game *game, const LevelDesign *design, GError **error);

// Without the banks, which depend on what else an asset holds.
const LevelLayout *game_level_layout(const Game *game, int level);

// All the patterns, and `count` levels from `first` on. No level may be added afterwards.
Asset *game_asset(Game *game, int first, int count, const Packer *packer, GError **error);
