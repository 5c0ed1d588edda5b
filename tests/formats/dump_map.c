// Shows tests what the Tiled reader makes of a file. Each command prints JSON, a line an input.
#include "formats/tiled/tiled.h"

#include "cli/files.h"
#include "cli/job.h"
#include "cli/main.h"
#include "formats/import.h"

struct Settings {
    SharedSettings shared;
    char **property, **layer;
    const char *number, *area, *raw;
    bool pictures;
};

static const Option options[] = {
    {"property", "NAME", "show this property", SETTING(property), .repeats = true},
    {"number", "NAME", "show this property of the map as a number", SETTING(number)},
    {"layer", "PATH", "choose this layer (default: the visible ones)", SETTING(layer), .repeats = true},
    {"area", "X,Y,W,H", "draw this part (default: all)", SETTING(area)},
    {"raw", "FILE", "write the drawing here: RGBA, then any indices, then their palette", SETTING(raw)},
    {"pictures", NULL, "show the objects' pictures", SETTING(pictures)},
    {0},
};

static json_t *show_rect(Rect rect)
{
    return json_pack("[iiii]", rect.x, rect.y, rect.width, rect.height);
}

static json_t *show_properties(const Job *job, const TiledProperties *properties)
{
    json_t *shown = json_object();
    for (char *const *name = job->settings->property; *name; name++)
        json_object_set_new(shown, *name, json_string(tiled_property(properties, *name)));
    return shown;
}

static json_t *show_spot(TiledSpot spot)
{
    return spot.layer ? json_pack("[ssio]", spot.layer->path, spot.tileset, spot.id, show_rect(spot.area))
                      : json_null();
}

static json_t *show_pixels(const Image *image)
{
    json_t *pixels = json_array();
    for (int at = 0; at < image->width * image->height; at++)
        json_array_append_new(pixels, json_integer(image->pixels[at] & OPAQUE ? image->pixels[at] : 0));
    return pixels;
}

static json_t *show_object(const Job *job, const TiledObject *object)
{
    return json_pack("{si ss ss so s[ffff] sf s[ff] sf s[bbb] sb sb sb sb}", "id", object->id, "name",
                     object->name, "class", object->class_name, "properties",
                     show_properties(job, object->properties), "box", object->x, object->y, object->width,
                     object->height, "rotation", object->rotation, "pivot", object->pivot_x, object->pivot_y,
                     "opacity", object->opacity, "flips", object->flipped_x, object->flipped_y,
                     object->transposed, "visible", object->visible, "tile", object->tile != NULL, "animated",
                     object->animated, "text", object->is_text);
}

static json_t *show_layer(const Job *job, TiledMap *map, const TiledLayer *layer, GError **error)
{
    static const char *const kinds[] = {"tiles", "objects", "image"};
    json_auto_t *objects = json_array();
    for (int at = 0; at < layer->object_count; at++) {
        const TiledObject *object = &layer->objects[at];
        json_t *shown = show_object(job, object);
        json_array_append_new(objects, shown);
        if (!object->tile || !job->settings->pictures)
            continue;
        g_autoptr(Image) picture = tiled_object_picture(map, layer, object, error);
        if (!picture)
            return NULL;
        json_object_set_new(shown, "picture", json_pack("[io]", picture->width, show_pixels(picture)));
    }
    return json_pack("{ss ss ss ss so sb s[ff] s[ff] sf sI sb sO}", "kind", kinds[layer->kind], "name",
                     layer->name, "path", layer->path, "class", layer->class_name, "properties",
                     show_properties(job, layer->properties), "visible", layer->visible, "offset",
                     layer->offset_x, layer->offset_y, "parallax", layer->parallax_x, layer->parallax_y,
                     "opacity", layer->opacity, "tint", (json_int_t)layer->tint, "empty",
                     tiled_layer_is_empty(layer), "objects", objects);
}

static bool report(Job *job, json_t *shown)
{
    char *text = json_dumps(shown, JSON_ENCODE_ANY);
    g_string_append_printf(job->report, "%s\n", text);
    free(text);
    json_decref(shown);
    return true;
}

static TiledMap *read_map(Job *job, GError **error)
{
    g_autoptr(GBytes) file = host_read(&job->host, job->input, error);
    return file ? tiled_map_read(&job->host, job->input, file, error) : NULL;
}

static bool run_sniff(Job *job, GError **error)
{
    g_autoptr(GBytes) file = host_read(&job->host, job->input, error);
    return file && report(job, json_boolean(is_tiled_map(file)));
}

static bool run_list(Job *job, GError **error)
{
    g_autoptr(TiledMap) map = read_map(job, error);
    double number = -1;
    if (!map || !tiled_property_number(map->properties, job->settings->number, &number, error))
        return false;
    json_auto_t *layers = json_array();
    for (int at = 0; at < map->layer_count; at++)
        if (json_array_append_new(layers, show_layer(job, map, &map->layers[at], error)) != 0)
            return false;
    return report(job, json_pack("{so s[ii] s[ff] sI ss so sf sO}", "area", show_rect(map->area), "cell",
                                 map->tile_width, map->tile_height, "origin", map->parallax_origin_x,
                                 map->parallax_origin_y, "background", (json_int_t)map->background, "class",
                                 map->class_name, "properties", show_properties(job, map->properties),
                                 "number", number, "layers", layers));
}

static bool *choose_layers(const Job *job, const TiledMap *map)
{
    const char *const *paths = (const char *const *)job->settings->layer;
    bool *chosen = *paths ? g_new0(bool, (size_t)map->layer_count + 1) : NULL;
    for (int at = 0; chosen && at < map->layer_count; at++)
        chosen[at] = g_strv_contains(paths, map->layers[at].path);
    return chosen;
}

static Rect choose_area(const Job *job, const TiledMap *map)
{
    g_auto(GStrv) words = g_strsplit(job->settings->area, ",", -1);
    if (g_strv_length(words) != 4)
        return map->area;
    int numbers[4];
    for (int at = 0; at < 4; at++)
        numbers[at] = (int)g_ascii_strtoll(words[at], NULL, 10);
    return (Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void append_colours(GByteArray *bytes, const Colour *colours, int count)
{
    for (int at = 0; at < count; at++) {
        uint32_t rgba = colours[at] & OPAQUE ? GUINT32_TO_BE(colours[at] << 8 | colours[at] >> 24) : 0;
        g_byte_array_append(bytes, (const uint8_t *)&rgba, sizeof rgba);
    }
}

static GBytes *raw_bytes(const Image *image)
{
    GByteArray *bytes = g_byte_array_new();
    append_colours(bytes, image->pixels, image->width * image->height);
    if (image->indices) {
        g_byte_array_append(bytes, image->indices, (guint)(image->width * image->height));
        append_colours(bytes, image->palette, image->palette_size);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static bool report_drawing(Job *job, const Image *image, const TiledRemarks *remarks, GError **error)
{
    if (job->settings->raw) {
        g_autofree char *path = pattern_expand(job->settings->raw, job->input);
        g_autoptr(GBytes) raw = raw_bytes(image);
        if (!job_add_file(job, path, raw, error))
            return false;
    }
    json_t *files = json_array();
    for (guint at = 0; at < job->files_read->len; at++)
        json_array_append_new(files, json_string(job->files_read->pdata[at]));
    return report(job, json_pack("{so sb so so so}", "area", show_rect(image->origin), "indexed",
                                 image->indices != NULL, "animated", show_spot(remarks->animated),
                                 "translucent", show_spot(remarks->translucent), "files", files));
}

static bool run_draw(Job *job, GError **error)
{
    g_autoptr(TiledMap) map = read_map(job, error);
    if (!map)
        return false;
    g_autofree bool *chosen = choose_layers(job, map);
    TiledRemarks remarks = {0};
    g_autoptr(Image) image = tiled_draw(map, chosen, choose_area(job, map), &remarks, error);
    return image && report_drawing(job, image, &remarks, error);
}

static bool run_picture(Job *job, GError **error)
{
    g_autoptr(GBytes) file = host_read(&job->host, job->input, error);
    g_autoptr(Image) image =
        file ? import_picture(&job->host, job->input, file, &(Import){.geometry.crop.width = 1}, error)
             : NULL;
    return image && report_drawing(job, image, &(TiledRemarks){0}, error);
}

static bool run_probe(Job *job, GError **error)
{
    g_autoptr(TiledMap) map = read_map(job, error);
    if (!map)
        return false;
    g_autofree bool *chosen = choose_layers(job, map);
    Rect area = choose_area(job, map);
    json_t *spots = json_array();
    for (int at = 0; at < area.width * area.height; at++)
        json_array_append_new(
            spots, show_spot(tiled_tile_at(map, chosen, area.x + at % area.width, area.y + at / area.width)));
    return report(job, spots);
}

static bool run_find(Job *job, GError **error)
{
    g_autoptr(TiledMap) map = read_map(job, error);
    if (!map)
        return false;
    g_autofree bool *chosen = choose_layers(job, map);
    return report(job, show_spot(tiled_tile_in(map, chosen, choose_area(job, map))));
}

int main(int argc, char **argv)
{
    static const Command commands[] = {
        {"sniff", "FILE...", "Says whether it is a map.", {options}, .run = run_sniff},
        {"list", "MAP...", "Lists the layers and objects.", {options}, .run = run_list},
        {"draw", "MAP...", "Draws layers.", {options}, .run = run_draw},
        {"picture", "FILE...", "Draws a picture or a whole map.", {options}, .run = run_picture},
        {"probe", "MAP...", "Names the tile at each pixel.", {options}, .run = run_probe},
        {"find", "MAP...", "Names a tile that shows in the area.", {options}, .run = run_find},
        {0},
    };
    static char *none[] = {NULL};
    static const Settings defaults = {.property = none, .layer = none, .number = "", .area = ""};
    static const Stages stages = {&defaults, sizeof defaults};
    return tool_main(&(Tool){"dump_map", "Shows Tiled maps.", commands, &stages}, argv);
}
