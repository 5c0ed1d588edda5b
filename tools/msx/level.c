#include "tools/msx/level.h"

#include <string.h>

bool reduction_check(const Host *host, Reduction reduction, bool is_allowed, GError **error)
{
    if (reduction.fault && is_allowed)
        host_note(host, "%s; the conversion %s", reduction.fault, reduction.remedy);
    return !reduction.fault || is_allowed ||
           fail(error, "%s; --reduce %s", reduction.fault, reduction.remedy);
}

static void sprite_clear(void *sprite)
{
    g_free(((ParallaxSprite *)sprite)->name);
}

Level *level_new(int lines)
{
    Level *level = g_new(Level, 1);
    *level = (Level){.scale = {1, 1},
                     .lines = lines,
                     .characters = record_set_new(CHARACTER_PIXELS * sizeof(Ink)),
                     .sprites = g_array_new(FALSE, FALSE, sizeof(ParallaxSprite))};
    g_array_set_clear_func(level->sprites, sprite_clear);
    return level;
}

void level_free(Level *level)
{
    g_clear_pointer(&level->map, tiled_map_free);
    g_bytes_unref(level->map_file);
    g_array_unref(level->sprites);
    g_free(level->foreground_layers);
    g_free(level->camera);
    g_free(level->cells);
    g_free(level->merging.fault);
    g_free(level->translucency.fault);
    record_set_free(level->characters);
    g_free(level);
}

void level_set_foreground(Level *level, const Ink *pixels)
{
    int width = level->area.width;
    int *cell = level->cells = g_new(int, (size_t)(width * level->area.height / CHARACTER_PIXELS));
    for (int y = 0; y < level->area.height; y += CHARACTER_SIDE) {
        for (int x = 0; x < width; x += CHARACTER_SIDE) {
            Ink character[CHARACTER_SIDE][CHARACTER_SIDE];
            for (int row = 0; row < CHARACTER_SIDE; row++)
                memcpy(character[row], pixels + (y + row) * width + x, sizeof character[row]);
            *cell++ = record_set_intern(level->characters, character);
        }
    }
}

char *list_objects(const Level *level, const SpriteChoice *sprites)
{
    GString *list = g_string_new(NULL);
    for (int last = 0, sprite = (int)level->sprites->len - 1; sprite >= 0; sprite--) {
        if (!sprites->has[sprite])
            continue;
        int object = level_sprite(level, sprite)->object;
        if (list->len == 0 || object != last)
            g_string_append_printf(list, "%s%d", list->len ? ", " : "", object);
        last = object;
    }
    return g_string_free(list, FALSE);
}
