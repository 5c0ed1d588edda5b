#include "tools/msx/encode/game.h"

#include "formats/bytes.h"
#include "tools/msx/banks.h"

typedef struct {
    SharedBuffer streams, foreground;
    LevelLayout layout;
    LevelPalette palette;
} GameLevel;

// Takes the bytes. Buffers fill whole banks, so that each begins one when they lie end to end.
static SharedBuffer shared_buffer_new(GByteArray *bytes)
{
    if (bytes->len == 0) // C has no empty arrays
        put_byte(bytes, MARK_NEXT_BANK);
    fill_bank(bytes);
    size_t size = bytes->len;
    return (SharedBuffer){g_bytes_new_take(g_realloc(g_byte_array_free(bytes, FALSE), size), size)};
}

static void shared_buffer_clear(SharedBuffer *buffer)
{
    g_bytes_unref(buffer->raw);
    g_bytes_unref(buffer->packed);
}

static void game_level_free(void *pointer)
{
    GameLevel *level = pointer;
    shared_buffer_clear(&level->streams);
    shared_buffer_clear(&level->foreground);
    g_free(level);
}

Game *game_new(const SpriteSetup *setup)
{
    Game *game = g_new0(Game, 1);
    game->setup = *setup;
    game->patterns = record_set_new(PATTERN_BYTES);
    game->levels = g_ptr_array_new_with_free_func(game_level_free);
    return game;
}

void game_free(Game *game)
{
    record_set_free(game->patterns);
    shared_buffer_clear(&game->pattern_buffer);
    g_ptr_array_unref(game->levels);
    g_free(game);
}

// A row has at most two colours. Its pattern's 0 bits take that of its first pixel.
static void encode_character(const uint8_t *entries, uint8_t *character)
{
    for (int row = 0; row < CHARACTER_SIDE; row++, entries += CHARACTER_SIDE) {
        unsigned clear = entries[0];
        unsigned set = clear;
        unsigned bits = 0;
        for (int x = 0; x < CHARACTER_SIDE; x++) {
            unsigned entry = entries[x];
            bits = bits << 1 | (entry != clear);
            set = entry != clear ? entry : set;
        }
        character[row] = (uint8_t)bits;
        character[CHARACTER_SIDE + row] = (uint8_t)(set << 4 | clear);
    }
}

static bool write_foreground(const LevelDesign *design, GameLevel *result, GError **error)
{
    const Level *level = design->level;
    g_autoptr(GByteArray) bytes =
        g_byte_array_set_size(g_byte_array_new(), (guint)level->frames * CAMERA_BYTES);
    for (int frame = 0; frame < level->frames; frame++) {
        uint8_t *place = bytes->data + frame * CAMERA_BYTES;
        write_le(place, CAMERA_AXIS_BYTES, (uint32_t)(level->camera[frame].x - level->area.x));
        write_le(place + CAMERA_AXIS_BYTES, CAMERA_AXIS_BYTES,
                 (uint32_t)(level->camera[frame].y - level->area.y));
    }
    // Characters that differ in the art may be the same on the screen.
    g_autoptr(RecordSet) characters = record_set_new(CHARACTER_BYTES);
    g_autofree int *numbers = g_new(int, (size_t)level->characters->count);
    for (int drawn = 0; drawn < level->characters->count; drawn++) {
        uint8_t character[CHARACTER_BYTES];
        encode_character(design->repainting->entries + drawn * CHARACTER_PIXELS, character);
        numbers[drawn] = record_set_intern(characters, character);
    }
    result->layout.map_offset = (int)bytes->len;
    for (int cell = 0; cell < level->area.width * level->area.height / CHARACTER_PIXELS; cell++)
        put_word(bytes, numbers[level->cells[cell]]);
    if (characters->count > UINT16_MAX + 1)
        return fail(error,
                    "the foreground has %d different characters, and the limit is %d; divide the level",
                    characters->count, UINT16_MAX + 1);
    result->layout.characters_offset = (int)bytes->len;
    g_byte_array_append(bytes, characters->records, (guint)characters->count * CHARACTER_BYTES);
    result->layout.foreground_bytes = (int)bytes->len;
    result->foreground = shared_buffer_new(g_steal_pointer(&bytes));
    return true;
}

bool game_add_level(Game *game, const LevelDesign *design, GError **error)
{
    const Level *level = design->level;
    const Repainting *repainting = design->repainting;
    Streams streams = streams_write(design, game->patterns, error);
    if (!streams.bytes)
        return false;
    GameLevel *result = g_new(GameLevel, 1);
    *result = (GameLevel){.palette = *design->palette};
    result->layout = (LevelLayout){
        .streams_bytes = (int)streams.bytes->len,
        .pat_offset = streams.pat_offset,
        .sat_offset = streams.sat_offset,
        .frames = level->frames,
        .peak_uploads = design->schedule->peak,
        .map_x = level->area.x,
        .map_y = level->area.y,
        .map_columns = level->area.width / CHARACTER_SIDE,
        .map_rows = level->area.height / CHARACTER_SIDE,
        .silhouette = NO_SILHOUETTE,
        .repainted_pixels = repainting->pixels,
        .repainted_x = repainting->first.x,
        .repainted_y = repainting->first.y,
        .art_checksum = repainting->pixels || game->reduced ? level->checksum : NO_CHECKSUM,
    };
    result->streams = shared_buffer_new(streams.bytes);
    g_ptr_array_add(game->levels, result);
    if (streams.sat_offset >= CARTRIDGE_BANKS * BANK_BYTES)
        return fail(error, "the PAT stream is past the limit of %d banks; divide the level", CARTRIDGE_BANKS);
    return write_foreground(design, result, error);
}

const LevelLayout *game_level_layout(const Game *game, int level)
{
    return &((const GameLevel *)game->levels->pdata[level])->layout;
}

static bool add_buffer(Asset *asset, const char *name, SharedBuffer *buffer, GError **error)
{
    size_t size = g_bytes_get_size(buffer->raw);
    if (size > MAX_UNPACKED_BYTES)
        return fail(error,
                    "the buffer %s takes %zu bytes, and the limit is %d; convert fewer or shorter levels",
                    name, size, MAX_UNPACKED_BYTES);
    if (!buffer->packed || buffer->packer != asset->packer) {
        g_bytes_unref(buffer->packed);
        buffer->packer = asset->packer;
        buffer->packed = asset->packer->pack(buffer->raw, error);
    }
    return buffer->packed && asset_add_packed(asset, name, buffer->packed, size, error);
}

static int banks_so_far(const Asset *asset)
{
    int banks = 0;
    for (guint at = 0; at < asset->buffers->len; at++)
        banks += banks_of(g_bytes_get_size(asset_buffer(asset, at)->raw));
    return banks;
}

static bool add_level_buffer(Asset *asset, const GameLayout *layout, int number, const char *part,
                             SharedBuffer *buffer, int *bank, GError **error)
{
    *bank = banks_so_far(asset);
    g_autofree char *name = level_buffer_name(layout, number, part);
    return add_buffer(asset, name, buffer, error);
}

Asset *game_asset(Game *game, int first, int count, const Packer *packer, GError **error)
{
    const SpriteSetup *setup = &game->setup;
    GameLevel **levels = (GameLevel **)game->levels->pdata + first;
    GameLayout layout = {count,         game->patterns->count, first_pat(setup), setup->gameplay_patterns,
                         setup->phases, game->holes_filled,    game->reduced,    setup->is_reversible,
                         game->mapper};
    g_autoptr(Asset) asset = asset_new(packer);
    if (!game->pattern_buffer.raw)
        game->pattern_buffer = shared_buffer_new(g_byte_array_append(
            g_byte_array_new(), game->patterns->records, (guint)game->patterns->count * PATTERN_BYTES));
    if (!add_buffer(asset, "patterns", &game->pattern_buffer, error))
        return NULL;
    for (int number = 0; number < count; number++) {
        layout.levels[number] = levels[number]->layout;
        if (!add_level_buffer(asset, &layout, number, "streams", &levels[number]->streams,
                              &layout.levels[number].streams_bank, error))
            return NULL;
    }
    // The foregrounds come last, so that a game that draws its own can leave them out.
    for (int number = 0; number < count; number++)
        if (!add_level_buffer(asset, &layout, number, "foreground", &levels[number]->foreground,
                              &layout.levels[number].foreground_bank, error))
            return NULL;
    game_layout_write(&layout, asset);
    for (; asset->palette_size < PALETTE_ENTRIES; asset->palette_size++)
        asset->palette[asset->palette_size] = ink_colour(levels[0]->palette.inks[asset->palette_size]);
    return g_steal_pointer(&asset);
}
