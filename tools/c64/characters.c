#include "tools/c64/characters.h"

#include "lib/transfer.h"

const CharacterMode character_modes[CHARACTER_MODES] = {
    {"hires", .has_narrow_cells = true, .registers = 1, .codes = 256},
    {"multicolour", .mcm = true, .registers = 3, .codes = 256},
    {"mixed", .mcm = true, .has_narrow_cells = true, .registers = 3, .codes = 256},
    {"ecm", .ecm = true, .has_narrow_cells = true, .registers = 4, .codes = 64},
};

int code_set_count(const CodeSet *set)
{
    int count = 0;
    for (int code = 0; code < MAX_CHARACTERS; code++)
        count += set->has[code];
    return count;
}

// The first map's constants have the plain names.
static void transfer_map(Transfer *way, MapLayout *map, int number)
{
    g_autofree char *prefix = number ? g_strdup_printf("map_%d_", number) : g_strdup("");
    map->columns = transfer(way, map->columns, 1, C64_MAX_CELLS, "%scolumns", prefix);
    map->rows = transfer(way, map->rows, 1, C64_MAX_CELLS / map->columns, "%srows", prefix);
    map->screen = transfer(way, map->screen, 0, MAX_UNPACKED_BYTES, "%sscreen_offset", prefix);
    map->colour = transfer(way, map->colour, 0, MAX_UNPACKED_BYTES, "%scolour_offset", prefix);
}

static void transfer_layout(Transfer *way, CharacterLayout *layout)
{
    int mode = transfer(way, (int)(layout->mode - character_modes), 0, CHARACTER_MODES - 1, "mode");
    layout->mode = &character_modes[mode];
    transfer(way, layout->mode->mcm, layout->mode->mcm, layout->mode->mcm, "multicolour");
    transfer(way, layout->mode->ecm, layout->mode->ecm, layout->mode->ecm, "ecm");
    layout->characters = transfer(way, layout->characters, 1, MAX_CHARACTERS, "characters");
    layout->has_given_set = transfer_optional(way, layout->has_given_set, false, 0, 1, "given_set");
    layout->map_count = transfer(way, layout->map_count, 1, MAX_MAPS, "maps");
    for (int number = 0; number < layout->map_count; number++)
        transfer_map(way, &layout->maps[number], number);
    layout->registers = transfer(way, layout->registers, 0, MAX_UNPACKED_BYTES, "registers_offset");
    for (int at = 0; at < layout->mode->registers; at++)
        layout->colours[at] = (uint8_t)transfer(way, layout->colours[at], 0, 15, "d02%d", at + 1);
    layout->border = transfer(way, layout->border, 0, 15, "border");
}

void character_layout_write(const CharacterLayout *layout, Asset *asset)
{
    CharacterLayout copy = *layout;
    transfer_layout(&(Transfer){.to = asset}, &copy);
}

static int buffer_size(const Asset *asset, guint number)
{
    return (int)g_bytes_get_size(asset_buffer(asset, number)->raw);
}

bool character_layout_read(const Asset *asset, CharacterLayout *layout, GError **error)
{
    Transfer way = {.from = asset};
    *layout = (CharacterLayout){character_modes};
    transfer_layout(&way, layout);
    if (!transfer_check(&way, error))
        return false;
    if (asset->buffers->len != 1U + layout->has_given_set || asset->palette_size != C64_COLOURS)
        return fail(error, "the asset is damaged: it lacks a buffer or some of its 16 colours");
    int end = layout->registers + layout->mode->registers;
    for (const MapLayout *map = layout->maps; map < layout->maps + layout->map_count; map++)
        end = MAX(end, MAX(map->screen, map->colour) + map->columns * map->rows);
    return (end <= buffer_size(asset, 0) &&
            GLYPH_BYTES * layout->characters <= buffer_size(asset, layout->has_given_set)) ||
           fail(error, "the asset is damaged: a part of the picture lies outside the buffer");
}

const uint8_t *character_set_of(const Asset *asset, const CharacterLayout *layout)
{
    return g_bytes_get_data(asset_buffer(asset, layout->has_given_set)->raw, NULL);
}
