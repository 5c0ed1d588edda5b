#include "tools/msx/read/layers.h"

#include <math.h>
#include <string.h>

// Tiled moves a layer by (the middle of the view - the origin) * (1 - its factor). A map that sets no origin
// is taken as the editor shows it with parallax turned off, and the usual origin, 128,96, suits both screens.
LayerShift layer_shift(const Level *level, const TiledLayer *layer)
{
    const double width = SCREEN_WIDTH, usual_height = SHORT_SCREEN;
    double x = level->map->parallax_origin_x / level->scale.width;
    double y = level->map->parallax_origin_y / level->scale.height;
    if ((x == 0 && y == 0) || (2 * x == width && 2 * y == usual_height))
        return (LayerShift){0};
    return (LayerShift){(width / 2 - x) * (1 - layer->parallax_x),
                        (level->lines / 2.0 - y) * (1 - layer->parallax_y)};
}

// A factor does not matter along an axis on which the camera stays at the origin.
static bool moves_with_camera(const Level *level, const TiledLayer *layer)
{
    LayerShift shift = layer_shift(level, layer);
    for (const Point *camera = level->camera; camera < level->camera + level->frames; camera++)
        if (floor(camera->x * layer->parallax_x) - round(shift.x) != camera->x ||
            floor(camera->y * layer->parallax_y) - round(shift.y) != camera->y)
            return false;
    return true;
}

static bool is_shown(const TiledLayer *layer)
{
    return layer->visible && !tiled_layer_is_empty(layer);
}

bool layer_holds_sprites(const Level *level, int number)
{
    const TiledLayer *layer = &level->map->layers[number];
    return layer->kind == TILED_OBJECT_LAYER && is_shown(layer) && !level->foreground_layers[number] &&
           (layer->parallax_x != 1 || (layer->parallax_y != 1 && !moves_with_camera(level, layer)));
}

static void list_layer(GString *list, const TiledLayer *layer)
{
    g_string_append_printf(list, "%s\"%s\"", list->len ? ", " : "", layer->path);
}

static bool choose_named(Level *level, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    bool found = g_str_equal(name, "none");
    for (int at = 0; at < level->map->layer_count; at++) {
        const TiledLayer *layer = &level->map->layers[at];
        list_layer(known, layer);
        if (!layer_is_named(layer->path, name))
            continue;
        if (!moves_with_camera(level, layer))
            return fail(error, "layer \"%s\" has a parallax factor, so it cannot be foreground", layer->path);
        level->foreground_layers[at] = found = true;
    }
    return found || fail(error, "--layers names \"%s\", and the map has only %s", name, known->str);
}

// The visible layers that are neither foreground nor sprites.
static void list_left_out(const Level *level, GString *list)
{
    for (int at = 0; at < level->map->layer_count; at++) {
        const TiledLayer *layer = &level->map->layers[at];
        if (is_shown(layer) && !level->foreground_layers[at] && !layer_holds_sprites(level, at))
            list_layer(list, layer);
    }
}

static bool choose_by_name(const LevelReader *reader, char **names, GError **error)
{
    for (; *names; names++)
        if (!choose_named(reader->level, g_strstrip(*names), error))
            return false;
    const char *without = reader->settings->shared.import.layers.without;
    g_auto(GStrv) unwanted = g_strsplit(without ? without : "", ",", -1);
    for (char **name = unwanted; *name; name++)
        for (int at = 0; at < reader->level->map->layer_count; at++)
            reader->level->foreground_layers[at] &=
                !layer_is_named(reader->level->map->layers[at].path, g_strstrip(*name));
    g_autoptr(GString) left_out = g_string_new(NULL);
    list_left_out(reader->level, left_out);
    if (left_out->len)
        host_note(reader->host, "--layers leaves out these visible layers: %s", left_out->str);
    return true;
}

// Whether the editor draws some sprites behind a layer that is not sprites.
static bool sprites_are_covered(const Level *level)
{
    bool has_sprites = false;
    for (int at = 0; at < level->map->layer_count; at++) {
        if (layer_holds_sprites(level, at))
            has_sprites = true;
        else if (has_sprites && is_shown(&level->map->layers[at]))
            return true;
    }
    return false;
}

// Objects and pictures may be the game's actors, a sketch, or sprites that lack their factor.
static void note_guesses(const Host *host, const Level *level)
{
    g_autoptr(GString) not_tiles = g_string_new(NULL);
    g_autoptr(GString) behind = g_string_new(NULL);
    bool has_sprites_in_front = false;
    for (int at = level->map->layer_count - 1; at >= 0; at--) {
        const TiledLayer *layer = &level->map->layers[at];
        has_sprites_in_front |= layer_holds_sprites(level, at);
        if (level->foreground_layers[at] && (has_sprites_in_front || layer->kind != TILED_TILE_LAYER))
            list_layer(has_sprites_in_front ? behind : not_tiles, layer);
    }
    if (not_tiles->len)
        host_note(
            host,
            "objects or pictures without parallax are taken as foreground, in %s; --layers chooses otherwise",
            not_tiles->str);
    if (behind->len)
        host_note(host, "the sprites pass behind %s, though the editor draws them in front", behind->str);
}

// The foreground hides every sprite, so a layer that the editor draws behind some cannot be in it unasked.
// But where the sprites are on top of everything, the tiles are all that they could be meant to pass behind.
static bool choose_visible(const LevelReader *reader, GError **error)
{
    Level *level = reader->level;
    g_autoptr(GString) faults = g_string_new(NULL);
    g_autoptr(GString) fitting = g_string_new(NULL);
    const TiledLayer *sprites = NULL; // in front of the layer
    bool are_covered = sprites_are_covered(level);
    for (int at = level->map->layer_count - 1; at >= 0; at--) {
        const TiledLayer *layer = &level->map->layers[at];
        if (layer_holds_sprites(level, at))
            sprites = layer;
        if (layer == sprites || !is_shown(layer))
            continue;
        if (!moves_with_camera(level, layer)) {
            g_string_append_printf(
                faults, "\n  layer \"%s\" has a parallax factor, and only tile objects become sprites",
                layer->path);
        } else if (sprites && (are_covered || layer->kind != TILED_TILE_LAYER)) {
            g_string_append_printf(
                faults, "\n  layer \"%s\" is behind the sprites of \"%s\", and as foreground would hide them",
                layer->path, sprites->path);
        } else {
            level->foreground_layers[at] = true;
            g_string_append_printf(fitting, "%s%s", fitting->len ? "," : "", layer->path);
        }
    }
    if (!faults->len)
        note_guesses(reader->host, level);
    return !faults->len || fail(error,
                                "visible layers cannot be shown as they are; name the foreground with "
                                "--layers, as in --layers \"%s\", which leaves these out:%s",
                                fitting->len ? fitting->str : "none", faults->str);
}

// Shapes only mark places for a game, but text is something that the artist sees in the picture.
static void note_text(const Host *host, const TiledLayer *layer)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int at = 0; at < layer->object_count; at++)
        if (layer->objects[at].is_text && layer->objects[at].visible)
            g_string_append_printf(ids, "%s%d", ids->len ? ", " : "", layer->objects[at].id);
    if (ids->len && layer->visible)
        host_note(host, "text is not drawn, so these objects of layer \"%s\" are left out: %s", layer->path,
                  ids->str);
}

// Nothing says which lines of a tall map are meant, unless the others are blank.
static bool check_other_lines(const Level *level, GError **error)
{
    TiledMap *map = level->map;
    g_autofree bool *shown = g_new0(bool, (size_t)map->layer_count + 1);
    for (int at = 0; at < map->layer_count; at++)
        shown[at] = level->foreground_layers[at] || layer_holds_sprites(level, at);
    Rect area = level_map_area(level);
    int bottom = area.y + area.height;
    const Rect unseen[] = {{area.x, area.y, area.width, -area.y},
                           {area.x, level->lines, area.width, bottom - level->lines}};
    for (const Rect *part = unseen; part < unseen + G_N_ELEMENTS(unseen); part++) {
        TiledSpot spot =
            part->height > 0 ? tiled_tile_in(map, shown, level_in_map(level, *part)) : (TiledSpot){0};
        if (spot.layer)
            return fail(error,
                        "the map has lines %d to %d, and a screen of lines 0 to %d would leave out art, as "
                        "at %d,%d in layer \"%s\"; choose the lines with --camera-y or --path",
                        area.y, bottom - 1, level->lines - 1, spot.area.x, spot.area.y, spot.layer->path);
    }
    return true;
}

bool layers_choose(const LevelReader *reader, GError **error)
{
    Level *level = reader->level;
    level->foreground_layers = g_new0(bool, (size_t)level->map->layer_count + 1);
    level->map_is_empty = true;
    for (int at = 0; at < level->map->layer_count; at++) {
        level->map_is_empty &= tiled_layer_is_empty(&level->map->layers[at]);
        note_text(reader->host, &level->map->layers[at]);
    }
    g_auto(GStrv) names = g_strsplit(reader->settings->layers ? reader->settings->layers : "", ",", -1);
    return (*names ? choose_by_name(reader, names, error) : choose_visible(reader, error)) &&
           (!reader->camera_y_is_assumed || check_other_lines(level, error));
}
