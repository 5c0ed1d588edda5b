#include "tools/zx/scene.h"

#include "formats/explanation.h"
#include "formats/tiled/tiled.h"
#include "tools/zx/inks.h"
#include "tools/zx/map_layers.h"

#include <string.h>

const Option scene_options[] = {
    {"wrap", "LAYER[:AXIS]", "back, middle, front or all has no end, or none along x or y; repeats",
     .repeats = true, .recorded = true},
    KEY_OPTION,
    {0},
};

static bool take_wrap(const char *value, bool *wraps, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    int layer = parts[0] ? word_position(parts[0], "back middle front all", " ") : -1;
    int direction = layer >= 0 && parts[1] ? word_position(parts[1], "x y xy", " ") : 2;
    if (layer < 0 || direction < 0)
        return fail_usage(
            error, "--wrap takes back, middle, front or all, and then :x or :y if you like, not '%s'", value);
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        wraps[at] |= (layer == LAYERS || layer == at / 2) && (direction == 2 || direction == at % 2);
    return true;
}

bool scene_take_options(const Settings *settings, SceneFiles *files, GError **error)
{
    for (char *const *value = settings_list(settings, "wrap"); *value; value++) {
        g_auto(GStrv) items = g_strsplit(*value, ",", -1);
        for (char **item = items; *item; item++)
            if (!take_wrap(*item, files->wraps, error))
                return false;
    }
    return key_parse(settings_text(settings, "transparent", NULL), &files->key, error);
}

// Sets the camera's range. A layer that is too small to fill the screen grows.
static bool measure_axis(int layer, int direction, int *size, Axis *axis, GError **error)
{
    int screen = direction ? ZX_HEIGHT : ZX_WIDTH;
    int period = *size % CAMERA_STEP ? CAMERA_STEP * *size : *size;
    if (axis->wraps ? period > MAX_WRAPPED_SIDE : *size > MAX_LAYER_SIDE)
        return fail(error,
                    "the %s layer is %d pixels %s; the limit is %d or, if it wraps, %d, where an odd size "
                    "counts twice",
                    layer_name(layer), *size, direction ? "high" : "wide", MAX_LAYER_SIDE, MAX_WRAPPED_SIDE);
    *size = axis->wraps ? *size : MAX(*size, screen);
    axis->most = axis->wraps ? period - CAMERA_STEP : (*size - screen) / CAMERA_STEP * CAMERA_STEP;
    return true;
}

static Layer blank_layer(int number, int width, int height)
{
    size_t size = (size_t)width * (size_t)height;
    return (Layer){width, height, memset(g_malloc(size), number == BACK ? PAPER : CODE_CLEAR, size)};
}

static bool take_layer(Job *job, Scene *scene, int number, Image *art, Key key, GError **error)
{
    int size[2] = {art->width, art->height};
    for (int direction = 0; direction < 2; direction++)
        if (!measure_axis(number, direction, &size[direction], &scene->axes[2 * number + direction], error))
            return false;
    g_autofree uint8_t *codes = key_apply(key, art, error) ? inks_read(job, art, error) : NULL;
    if (!codes)
        return false;
    if (size[0] != art->width || size[1] != art->height)
        job_note(job, "the %s layer is smaller than the screen, so the rest is clear; --wrap would repeat it",
                 layer_name(number));
    if (number != BACK && !memchr(codes, CODE_CLEAR, (size_t)art->width * (size_t)art->height))
        job_note(job, "the %s layer has no transparent pixel; --transparent names a colour that is",
                 layer_name(number));
    Layer *layer = &scene->layers[number];
    *layer = blank_layer(number, size[0], size[1]);
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            if (codes[y * art->width + x] != CODE_CLEAR)
                layer->codes[y * layer->width + x] = codes[y * art->width + x];
    return true;
}

static bool read_layer_file(Job *job, Scene *scene, const SceneFiles *files, int number, GError **error)
{
    const char *path = job->subject = files->paths[number];
    g_autoptr(GBytes) file = job_read(job, path, error);
    g_autoptr(Image) art = file ? picture_or_map_read(job, path, file, error) : NULL;
    return art && take_layer(job, scene, number, art, files->key, error);
}

static bool read_one_map(Job *job, Scene *scene, const SceneFiles *files, GError **error)
{
    const char *path = job->subject = files->paths[BACK];
    g_autoptr(GBytes) file = job_read(job, path, error);
    if (file && !is_tiled_map(file))
        return fail(error, "this is not a Tiled map; name pictures with --back, --middle and --front");
    g_autoptr(TiledMap) map = file ? tiled_map_read(job, path, file, error) : NULL;
    g_autofree int *depths = map ? map_layers_sort(job, map, error) : NULL;
    if (!depths)
        return false;
    for (int number = 0; number < LAYERS; number++) {
        g_autoptr(Image) art = NULL;
        if (!map_layers_draw(map, depths, number, &art, &scene->axes[2 * number], error) ||
            (art && !take_layer(job, scene, number, art, files->key, error)))
            return false;
    }
    return true;
}

Scene *scene_read(Job *job, const SceneFiles *files, GError **error)
{
    g_autoptr(Scene) scene = g_new0(Scene, 1);
    const char *subject = job->subject;
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        scene->axes[at].wraps = files->wraps[at];
    if (files->is_one_map && !read_one_map(job, scene, files, error))
        return NULL;
    for (int number = 0; number < LAYERS; number++) {
        if (!files->is_one_map && files->paths[number] && !read_layer_file(job, scene, files, number, error))
            return NULL;
        if (!scene->layers[number].codes) {
            scene->layers[number] = blank_layer(number, CAMERA_STEP, CAMERA_STEP);
            scene->axes[2 * number] = scene->axes[2 * number + 1] = (Axis){0, true};
        }
    }
    job->subject = subject;
    return g_steal_pointer(&scene);
}

void scene_free(Scene *scene)
{
    for (int number = 0; number < LAYERS; number++)
        g_free(scene->layers[number].codes);
    g_free(scene);
}

Plane *layer_plane(const Layer *layer)
{
    Plane *plane = plane_new(layer->codes, layer->width, (Rect){0, 0, layer->width, layer->height}, 1);
    plane->wraps_x = plane->wraps_y = true;
    return plane;
}

GArray *scene_read_path(Job *job, const Scene *scene, const char *path, GError **error)
{
    const char *subject = job->subject;
    job->subject = path;
    g_autoptr(GBytes) file = job_read(job, path, error);
    g_autoptr(CameraPath) cameras = file ? camera_path_read(file, CAMERA_NUMBERS, CAMERA_STEP, error) : NULL;
    if (!cameras)
        return NULL;
    if (cameras->frames > MAX_FRAMES)
        return fail_null(
            error,
            "the path has %d frames, and the limit is %d; without --path, a program may follow any path",
            cameras->frames, MAX_FRAMES);
    g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(View));
    g_array_append_vals(views, cameras->values, (guint)cameras->frames);
    for (int frame = 0; frame < cameras->frames; frame++) {
        if (!view_fit(&g_array_index(views, View, frame), scene->axes, error)) {
            g_prefix_error(error, "line %d: ", cameras->lines[frame]);
            return NULL;
        }
    }
    job->subject = subject;
    return g_steal_pointer(&views);
}

bool scene_explain(Job *job, const Scene *scene, GArray *const *marks, GError **error)
{
    if (!settings_has(job->settings, "explain"))
        return true;
    const Layer *layers = scene->layers;
    g_autoptr(Image) sheet =
        image_new(MAX(layers[BACK].width, MAX(layers[MIDDLE].width, layers[FRONT].width)),
                  layers[BACK].height + layers[MIDDLE].height + layers[FRONT].height, false, error);
    if (!sheet)
        return false;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int number = 0, top = 0; number < LAYERS; top += layers[number++].height) {
        const Layer *layer = &layers[number];
        for (int at = 0; at < layer->width * layer->height; at++) {
            Colour colour = layer->codes[at] == INK ? 0 : layer->codes[at] == PAPER ? 0xffffff : 0x6080c0;
            sheet->pixels[(top + at / layer->width) * sheet->width + at % layer->width] = OPAQUE | colour;
        }
        for (guint at = 0; marks && at < marks[number]->len; at++) {
            Rect place = g_array_index(marks[number], Rect, at);
            place.y += top;
            g_array_append_val(places, place);
        }
    }
    return explanation_write(job, sheet, places, error);
}
