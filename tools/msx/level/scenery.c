// The foreground's pixels, as far as the camera sees them.
#include "lib/memory.h"
#include "tools/msx/level/level.h"

#include <string.h>

enum {
    STRIP_WIDTH = 512, // the map is drawn in pieces, which take less memory than the whole
    STRIP_HEIGHT = 256,
    HALF_OPAQUE = 0x80
};

static bool layer_is_named(const TiledLayer *layer, const char *name)
{
    return g_str_equal(layer->name, name) || g_str_equal(layer->path, name) ||
           (g_str_has_prefix(layer->path, name) && layer->path[strlen(name)] == '/');
}

static bool moves_with_camera(const TiledLayer *layer)
{
    return layer->parallax_x == 1 && layer->parallax_y == 1;
}

static bool choose_named(Level *level, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    bool found = false;
    for (int at = 0; at < level->map->layer_count; at++) {
        const TiledLayer *layer = &level->map->layers[at];
        g_string_append_printf(known, "%s\"%s\"", at ? ", " : "", layer->path);
        if (!layer_is_named(layer, name))
            continue;
        if (!moves_with_camera(layer))
            return fail(error, "layer \"%s\" has a parallax factor, so it cannot be foreground", layer->path);
        level->foreground_layers[at] = found = true;
    }
    return found || fail(error, "--layers names \"%s\", and the map has only %s", name, known->str);
}

static bool choose_layers(Job *job, const char *names, Level *level, GError **error)
{
    level->foreground_layers = g_new0(bool, (size_t)level->map->layer_count + 1);
    g_auto(GStrv) list = g_strsplit(names ? names : "", ",", -1);
    for (char **name = list; *name; name++)
        if (!choose_named(level, g_strstrip(*name), error))
            return false;
    for (int at = 0; !*list && at < level->map->layer_count; at++) {
        const TiledLayer *layer = &level->map->layers[at];
        if (!layer->visible || layer->kind == TILED_OBJECT_LAYER)
            continue;
        level->foreground_layers[at] = layer->kind == TILED_TILE_LAYER && moves_with_camera(layer);
        if (!level->foreground_layers[at])
            job_note(job, "layer \"%s\" is left out: the foreground is the tile layers without parallax",
                     layer->path);
    }
    return true;
}

static int whole_characters(int pixels)
{
    return floor_divide(pixels, CHARACTER_SIDE) * CHARACTER_SIDE;
}

static Rect area_seen(const Level *level)
{
    Point least = level->camera[0];
    Point most = least;
    for (int frame = 1; frame < level->frames; frame++) {
        Point camera = level->camera[frame];
        least = (Point){MIN(least.x, camera.x), MIN(least.y, camera.y)};
        most = (Point){MAX(most.x, camera.x), MAX(most.y, camera.y)};
    }
    Point corner = {whole_characters(least.x), whole_characters(least.y)};
    return (Rect){corner.x, corner.y, whole_characters(most.x + SCREEN_WIDTH + CHARACTER_SIDE - 1) - corner.x,
                  whole_characters(most.y + level->lines + CHARACTER_SIDE - 1) - corner.y};
}

static bool read_keys(const char *text, GArray *keys, GError **error)
{
    g_auto(GStrv) words = g_strsplit(text ? text : "", ",", -1);
    for (char **word = words; *word; word++) {
        Colour key;
        if (!colour_from_text(g_strstrip(*word), &key))
            return fail_usage(error, "--transparent has \"%s\", which is not RRGGBB", *word);
        g_array_append_val(keys, key);
    }
    return true;
}

static bool is_transparent(Colour colour, const GArray *keys)
{
    for (guint at = 0; at < keys->len; at++)
        if (colour == g_array_index(keys, Colour, at))
            return true;
    return colour >> 24 < HALF_OPAQUE;
}

static void copy_strip(Level *level, const Image *strip, Point to, const GArray *keys)
{
    Colour last = 0;
    Ink ink = NO_INK;
    for (int y = 0; y < strip->height; y++) {
        Ink *line = level->pixels + (to.y + y) * level->area.width + to.x;
        for (int x = 0; x < strip->width; x++) {
            Colour colour = strip->pixels[y * strip->width + x];
            if (colour != last)
                ink = is_transparent(colour, keys) ? NO_INK : level_ink(level, colour);
            last = colour;
            line[x] = ink;
        }
    }
}

static void note_tile(Job *job, const TiledSpot *spot, const char *remark)
{
    if (spot->layer)
        job_note(job, "tile %d of \"%s\", at %d,%d in layer \"%s\", %s", spot->id, spot->tileset,
                 spot->area.x, spot->area.y, spot->layer->path, remark);
}

bool scenery_read(Job *job, const Setup *setup, Level *level, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Colour));
    if (!read_keys(setup->key_colour, keys, error))
        return false;
    Rect area = level->area = area_seen(level);
    int64_t pixels = (int64_t)area.width * area.height;
    if (pixels > MAX_LEVEL_PIXELS)
        return fail(error,
                    "the camera ranges over %dx%d pixels, and the limit is %d in all; divide the level",
                    area.width, area.height, MAX_LEVEL_PIXELS);
    if (!choose_layers(job, setup->layers, level, error) ||
        !memory_check((size_t)pixels, 2 * sizeof(Ink), error))
        return false;
    level->pixels = g_new(Ink, (size_t)pixels);
    TiledRemarks remarks = {0};
    for (int y = 0; y < area.height; y += STRIP_HEIGHT) {
        for (int x = 0; x < area.width; x += STRIP_WIDTH) {
            Rect part = {area.x + x, area.y + y, MIN(STRIP_WIDTH, area.width - x),
                         MIN(STRIP_HEIGHT, area.height - y)};
            g_autoptr(Image) strip = tiled_draw(level->map, level->foreground_layers, part, &remarks, error);
            if (!strip)
                return false;
            copy_strip(level, strip, (Point){x, y}, keys);
        }
    }
    note_tile(job, &remarks.animated, "is animated; the mask is its first frame");
    note_tile(job, &remarks.translucent, "is translucent; pixels that are at least half opaque hide sprites");
    return true;
}
