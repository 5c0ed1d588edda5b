// Fitting the layers to ink and paper, and the cameras to the layers.
#include "tools/zx/stages.h"

#include "tools/zx/fit/inks.h"
#include "tools/zx/fit/merge.h"
#include "tools/zx/fit/repaint.h"

#include <string.h>

// Sets the camera's range. A layer that is too small to fill the screen grows, and so does an odd one, whose
// last line no camera would reach.
static bool measure_axis(int layer, int direction, int *size, Axis *axis, GError **error)
{
    int screen = direction ? ZX_HEIGHT : ZX_WIDTH;
    int period = *size % CAMERA_STEP ? CAMERA_STEP * *size : *size;
    if (axis->wraps ? period > MAX_WRAPPED_SIDE : *size > MAX_LAYER_SIDE)
        return fail(error,
                    "the %s layer is %d pixels %s; the limit is %d or, if it wraps, %d, where an odd size "
                    "counts twice; give --crop or --resize",
                    layer_name(layer), *size, direction ? "high" : "wide", MAX_LAYER_SIDE, MAX_WRAPPED_SIDE);
    *size = axis->wraps ? *size : MAX(*size + *size % CAMERA_STEP, screen);
    axis->most = axis->wraps ? period - CAMERA_STEP : *size - screen;
    return true;
}

static Layer blank_layer(int number, int width, int height)
{
    size_t size = (size_t)width * (size_t)height;
    return (Layer){width, height, memset(g_malloc(size), number == BACK ? PAPER : CODE_CLEAR, size)};
}

// Past the art's edge a layer is clear, but for the one line that makes a large layer's size even, which
// repeats the line before it.
static void copy_art(const Art *art, const uint8_t *codes, Layer *layer)
{
    int width = art->width > ZX_WIDTH ? layer->width : art->width;
    int height = art->height > ZX_HEIGHT ? layer->height : art->height;
    for (int y = 0; y < height; y++) {
        const uint8_t *line = codes + MIN(y, art->height - 1) * art->width;
        for (int x = 0; x < width; x++)
            if (line[MIN(x, art->width - 1)] != CODE_CLEAR)
                layer->codes[y * layer->width + x] = line[MIN(x, art->width - 1)];
    }
}

static bool take_layer(const Host *host, Artwork *artwork, int number, const InkColours *inks, GError **error)
{
    const Art *art = artwork->arts[number];
    Scene *scene = artwork->scene;
    int size[2] = {art->width, art->height};
    for (int direction = 0; direction < 2; direction++)
        if (!measure_axis(number, direction, &size[direction], &scene->axes[2 * number + direction], error))
            return suggest_scale(art->picture, error);
    Layer *layer = &scene->layers[number];
    *layer = blank_layer(number, size[0], size[1]);
    g_autofree uint8_t *codes = inks_apply(inks, art);
    copy_art(art, codes, layer);
    if (!artwork_fills_screen(artwork, number))
        host_note(host,
                  "the %s layer is smaller than the screen, so the rest is clear; --wrap would repeat it",
                  layer_name(number));
    else if (!art->clear_pixels && number != BACK && (artwork->arts[BACK] || artwork->arts[number - 1]))
        host_note(host,
                  "the %s layer has no transparent pixel, so it hides all that is behind it; --transparent "
                  "names a colour that is see-through",
                  layer_name(number));
    return true;
}

static bool fit_path(const CameraPath *cameras, const Scene *scene, GArray *views, GError **error)
{
    if (cameras->frames > MAX_FRAMES)
        return fail(
            error,
            "the path has %d frames, and the limit is %d; without --path, a program may follow any path",
            cameras->frames, MAX_FRAMES);
    g_array_append_vals(views, cameras->values, (guint)cameras->frames);
    for (int frame = 0; frame < cameras->frames; frame++) {
        if (!view_fit(&g_array_index(views, View, frame), scene->axes, error)) {
            g_prefix_error(error, "line %d: ", cameras->lines[frame]);
            return false;
        }
    }
    return true;
}

static bool build_scene(const Host *host, Artwork *artwork, const InkColours *inks, GError **error)
{
    g_clear_pointer(&artwork->scene, scene_free);
    Scene *scene = artwork->scene = g_new0(Scene, 1);
    memcpy(scene->axes, artwork->axes, sizeof scene->axes);
    for (int number = 0; number < LAYERS; number++) {
        Host about = host_about(host, artwork->paths[number]);
        if (!artwork->arts[number]) {
            scene->layers[number] = blank_layer(number, CAMERA_STEP, CAMERA_STEP);
            scene->axes[2 * number] = scene->axes[2 * number + 1] = (Axis){0, true};
        } else if (!take_layer(&about, artwork, number, inks, error)) {
            return blame(error, artwork->paths[number]);
        }
    }
    return true;
}

// Cells are merged a little more in each round, until the scene fits. If it never does, the encoder says why.
static bool merge_until_it_fits(const Host *host, const Settings *settings, Artwork *artwork,
                                const InkColours *inks, GError **error)
{
    Host hushed = host_hushed(host);
    if (zx_has_room(&hushed, settings, artwork))
        return true;
    g_autoptr(CellMerger) merger = merger_new(artwork, inks);
    while (merger_merge_more(merger)) {
        if (!merger_repaint(merger, artwork, error) || !build_scene(&hushed, artwork, inks, error))
            return false;
        if (zx_has_room(&hushed, settings, artwork)) {
            merger_tell(host, merger);
            break;
        }
    }
    return true;
}

static bool fit_layers(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    InkColours inks = settings->inks;
    g_auto(Originals) originals = {0};
    bool reduces = settings->shared.reduces;
    if ((reduces && !repaint_layers(host, settings, artwork, &inks, &originals, error)) ||
        !inks_settle(host, artwork, &inks, error) || !build_scene(host, artwork, &inks, error))
        return false;
    bool may_merge = reduces && !originals.are_recalled && !artwork->cameras;
    return (!may_merge || merge_until_it_fits(host, settings, artwork, &inks, error)) &&
           (!reduces || repainted_layers_keep(host, artwork, &originals, error));
}

bool zx_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    if (!fit_layers(host, settings, artwork, error))
        return false;
    const Scene *scene = artwork->scene;
    artwork->path = artwork->cameras ? g_array_new(FALSE, FALSE, sizeof(View)) : NULL;
    if (artwork->cameras && !fit_path(artwork->cameras, scene, artwork->path, error))
        return blame(error, settings->path);
    scene_explain(host, scene, BACK, NULL);
    return true;
}
