#include "tools/msx/layout.h"

#include "lib/transfer.h"
#include "tools/msx/setup.h"

enum {
    MOST_BYTES = MAX_UNPACKED_BYTES,
    MOST_BANKS = (1 + 2 * MAX_LEVELS) * (MOST_BYTES / BANK_BYTES),
    MOST_CELLS = MAX_IMAGE_PIXELS / CHARACTER_SIDE / CHARACTER_SIDE,
    FARTHEST = 1 << 25 // pixels from a map's 0,0
};

// An only level has no prefix.
char *level_buffer_name(const GameLayout *layout, int level, const char *part)
{
    return layout->level_count == 1 ? g_strdup(part) : g_strdup_printf("level%d_%s", level, part);
}

#define TRANSFER(member, least, most)                                                                        \
    level->member = transfer(way, level->member, least, most, "%s" #member, prefix)
#define TRANSFER_OPTIONAL(member, absent, least, most)                                                       \
    level->member = transfer_optional(way, level->member, absent, least, most, "%s" #member, prefix)

static void transfer_streams(Transfer *way, const char *prefix, LevelLayout *level)
{
    TRANSFER(streams_bank, 1, MOST_BANKS);
    TRANSFER(streams_bytes, 1, MOST_BYTES);
    TRANSFER_OPTIONAL(pat_offset, 0, 0, level->streams_bytes);
    TRANSFER_OPTIONAL(sat_offset, 0, 0, level->streams_bytes);
    TRANSFER(frames, 1, MAX_FRAMES);
    TRANSFER(peak_uploads, 0, SAT_ENTRIES);
}

static void transfer_foreground(Transfer *way, const char *prefix, LevelLayout *level)
{
    TRANSFER(foreground_bank, 2, MOST_BANKS);
    TRANSFER(foreground_bytes, 1, MOST_BYTES);
    TRANSFER(map_offset, 0, level->foreground_bytes);
    TRANSFER(characters_offset, 0, level->foreground_bytes);
    TRANSFER(map_x, -FARTHEST, FARTHEST);
    TRANSFER(map_y, -FARTHEST, FARTHEST);
    TRANSFER(map_columns, 1, MOST_CELLS);
    TRANSFER(map_rows, 1, MOST_CELLS / level->map_columns);
    TRANSFER(silhouette, NO_SILHOUETTE, INK_COUNT - 1);
    TRANSFER_OPTIONAL(repainted_pixels, 0, 1, MAX_IMAGE_PIXELS);
    if (level->repainted_pixels) {
        TRANSFER(repainted_x, -FARTHEST, FARTHEST);
        TRANSFER(repainted_y, -FARTHEST, FARTHEST);
    }
    TRANSFER_OPTIONAL(art_checksum, NO_CHECKSUM, 0, INT_MAX);
}

static void transfer_game(Transfer *way, GameLayout *game)
{
    game->level_count = transfer(way, game->level_count, 1, MAX_LEVELS, "levels");
    game->patterns = transfer(way, game->patterns, 0, MOST_BYTES / PATTERN_BYTES, "patterns");
    game->first_pat = transfer(way, game->first_pat, 0, VRAM_BYTES / PAT_BYTES - 1, "first_pat");
    game->gameplay_patterns = transfer(way, game->gameplay_patterns, 0, PAT_SLOTS - 1, "gameplay_patterns");
    game->gameplay_phases = transfer(way, game->gameplay_phases, 1, MAX_PHASES, "gameplay_phases");
    game->holes_filled = transfer(way, game->holes_filled, 0, 1, "holes_filled");
    game->reduced = transfer_optional(way, game->reduced, 0, 0, 1, "reduced");
    game->reversible = transfer_optional(way, game->reversible, 0, 0, 1, "reversible");
    game->mapper =
        (MapperKind)transfer_optional(way, (int)game->mapper, MAPPER_ASCII16, 0, MAPPER_COUNT - 1, "mapper");
    // In the order of the buffers.
    for (int part = 0; part < 2 * game->level_count; part++) {
        int level = part % game->level_count;
        g_autofree char *prefix = level_buffer_name(game, level, "");
        (part == level ? transfer_streams : transfer_foreground)(way, prefix, &game->levels[level]);
    }
}

void game_layout_write(GameLayout *layout, Asset *asset)
{
    transfer_game(&(Transfer){.to = asset}, layout);
}

bool game_layout_read(const Asset *asset, GameLayout *layout, GError **error)
{
    Transfer way = {.from = asset};
    *layout = (GameLayout){0};
    transfer_game(&way, layout);
    return transfer_check(&way, error) &&
           ((int)asset->buffers->len == 1 + 2 * layout->level_count ||
            fail(error, "the asset is damaged: it needs a buffer of patterns and two buffers a level"));
}
