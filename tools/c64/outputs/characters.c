#include "tools/c64/commands.h"

#include "tools/c64/outputs/show.h"
#include "tools/c64/outputs/viewer.h"

typedef enum {
    CHARACTER_SET,
    CHARACTER_SCREENS,
    CHARACTER_COLOURS
} CharacterPart;

GBytes *first_buffer_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return g_bytes_ref(asset_buffer(asset, 0)->raw);
}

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
    default:
        return g_bytes_new_from_bytes(buffer, (size_t)first->colour, cells);
    }
}

static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error))
        return NULL;
    const MapLayout *map = layout.maps;
    if (layout.map_count > 1)
        return fail_null(error, "a .prg shows one picture, and --join makes %d; leave one of them out",
                         layout.map_count);
    if (!viewer_check_screen(".prg", map->columns, map->rows, error))
        return NULL;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    Show *show = show_new(job);
    show_select(show, show_load_video(show, character_set_of(asset, &layout), GLYPH_BYTES * layout.characters,
                                      SET_ALIGNMENT, buffer + map->screen));
    show_fill_colour_ram(show, buffer + map->colour);
    show_display_characters(show, layout.mode, layout.colours, layout.border);
    return show_finish(show, asset, NULL, error);
}

#define PART(part) part_make, .detail = &(const CharacterPart){part}, .packable = true

const OutputKind character_outputs[] = {
    {"bin", "the characters, screen RAM, colour RAM and registers", first_buffer_make, .packable = true},
    {"chr", "the character set", PART(CHARACTER_SET)},
    {"scr", "screen RAM, or the map", PART(CHARACTER_SCREENS)},
    {"col", "colour RAM", PART(CHARACTER_COLOURS)},
    {"prg", "a program that shows the picture", program_make, show_is_built, .address_bytes = 2,
     .packable = true},
    {0},
};
