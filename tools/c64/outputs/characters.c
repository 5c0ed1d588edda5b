#include "tools/c64/commands.h"

#include "cli/outputs.h"
#include "tools/c64/outputs/viewer.h"
#include "tools/c64/players.h"

typedef enum {
    CHARACTER_BUFFER,
    CHARACTER_SET,
    CHARACTER_SCREENS,
    CHARACTER_COLOURS
} CharacterPart;

enum {
    SCREEN_CELLS = C64_SCREEN_COLUMNS * C64_SCREEN_ROWS
};

static GBytes *part_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error))
        return NULL;
    GBytes *buffer = asset_buffer(asset, 0)->raw;
    const MapLayout *first = layout.maps;
    size_t cells = (size_t)(first->colour - first->screen);
    switch (*(const CharacterPart *)output->kind->detail) {
    case CHARACTER_SET:
        return g_bytes_new(character_set_of(asset, &layout), GLYPH_BYTES * (size_t)layout.characters);
    case CHARACTER_SCREENS:
        return g_bytes_new_from_bytes(buffer, (size_t)first->screen, cells);
    case CHARACTER_COLOURS:
        return g_bytes_new_from_bytes(buffer, (size_t)first->colour, cells);
    default:
        return g_bytes_ref(buffer);
    }
}

// player/character_viewer.asm gives the order.
static GBytes *viewer_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    CharacterLayout layout;
    if (!output_check_player(output, character_viewer_player_size, "64tass", error) ||
        !character_layout_read(asset, &layout, error))
        return NULL;
    const MapLayout *map = layout.maps;
    if (layout.map_count > 1)
        return fail_null(error, "a .prg shows one picture, and --join makes %d; leave one of them out",
                         layout.map_count);
    if (!viewer_check_screen(".prg", map->columns, map->rows, error))
        return NULL;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    const uint8_t registers[] = {layout.mode->ecm ? 0x5b : 0x1b, layout.mode->mcm ? 0x18 : 0x08,
                                 (uint8_t)layout.border};
    GByteArray *memory = g_byte_array_append(g_byte_array_new(), registers, sizeof registers);
    g_byte_array_append(memory, layout.colours, MAX_REGISTERS);
    g_byte_array_append(memory, buffer + map->screen, SCREEN_CELLS);
    g_byte_array_append(memory, buffer + map->colour, SCREEN_CELLS);
    g_byte_array_append(memory, character_set_of(asset, &layout), GLYPH_BYTES * (guint)layout.characters);
    g_autoptr(GBytes) plain = g_byte_array_free_to_bytes(memory);
    return viewer_with_data(PLAYER(character_viewer), asset, plain, error);
}

#define PART(part) part_make, .detail = &(const CharacterPart){part}, .packable = true

const OutputKind character_outputs[] = {
    {"bin", "the characters, screen RAM, colour RAM and registers", PART(CHARACTER_BUFFER)},
    {"chr", "the character set", PART(CHARACTER_SET)},
    {"scr", "screen RAM, or the map", PART(CHARACTER_SCREENS)},
    {"col", "colour RAM", PART(CHARACTER_COLOURS)},
    {"prg", "a program that shows the picture", viewer_make, .address_bytes = 2, .packable = true},
    {0},
};
