#include "tools/msx/level/level.h"

#include <string.h>

static void sprite_clear(void *sprite)
{
    g_free(((Sprite *)sprite)->name);
}

void level_free(Level *level)
{
    g_clear_pointer(&level->map, tiled_map_free);
    g_array_unref(level->sprites);
    g_free(level->foreground_layers);
    g_free(level->camera);
    g_free(level->pixels);
    g_free(level);
}

bool level_number(const Level *level, const char *text, const char *property, int least, int most, int *value,
                  GError **error)
{
    text = text ? text : tiled_property(level->map->properties, property);
    return !text || parse_number(text, least, most, value) ||
           fail(error, "%s is \"%s\", and must be a whole number from %d to %d", property, text, least, most);
}

Ink level_ink(Level *level, Colour colour)
{
    enum {
        TOLERANCE = 7 // emulators and paint programs disagree this much on the eight levels
    };
    Ink ink = ink_from_colour(colour);
    for (int channel = 0; channel < 3; channel++)
        if (ABS(colour_channel(colour, channel) - colour_channel(ink_colour(ink), channel)) > TOLERANCE)
            level->has_rounded_colours = true;
    return ink;
}

static bool read_split(const Setup *setup, Level *level, GError **error)
{
    level->split = level->lines / 2;
    return level_number(level, setup->split, "split_line", 2, level->lines - 2, &level->split, error);
}

Level *level_read(Job *job, const char *path, const Setup *setup, const Ink *entries, const GArray *camera,
                  GError **error)
{
    g_autoptr(Level) level = g_new0(Level, 1);
    level->lines = setup->lines;
    level->sprites = g_array_new(FALSE, FALSE, sizeof(Sprite));
    g_array_set_clear_func(level->sprites, sprite_clear);
    g_autoptr(GBytes) file = job_read(job, path, error);
    level->map = file ? tiled_map_read(job, path, file, error) : NULL;
    if (!level->map || !read_split(setup, level, error) ||
        !camera_read(job, path, setup, camera, level, error) ||
        !sprites_read(job, setup, entries, level, error) || !scenery_read(job, setup, level, error))
        return NULL;
    level->background = level_ink(level, level->map->background);
    if (setup->hole_size)
        fill_holes(level, setup->hole_size);
    if (level->sprites->len == 0)
        job_note(job,
                 "there are no sprites; they are the tile objects of layers whose parallax factor is not 1");
    if (level->has_rounded_colours)
        job_note(job, "colours are rounded to the V9938's 8 levels of red, green and blue");
    return g_steal_pointer(&level);
}

char *list_objects(const Level *level, uint32_t sprites)
{
    GString *list = g_string_new(NULL);
    for (int last = 0; sprites; sprites ^= 1U << highest_bit(sprites)) {
        int object = level_sprite(level, highest_bit(sprites))->object;
        if (list->len == 0 || object != last)
            g_string_append_printf(list, "%s%d", list->len ? ", " : "", object);
        last = object;
    }
    return g_string_free(list, FALSE);
}
