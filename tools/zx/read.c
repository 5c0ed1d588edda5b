// Reading the layers, from pictures or from Tiled maps, and the files that go with them.
#include "tools/zx/stages.h"

#include "formats/aseprite/aseprite.h"
#include "formats/import.h"
#include "formats/pictures.h"
#include "tools/zx/read/attributes.h"
#include "tools/zx/read/map_layers.h"

// A layer is placed on the screen, but keeps its size along an axis that wraps.
static bool take_picture(const Host *host, const Settings *settings, Image *picture, int layer,
                         Artwork *artwork, GError **error)
{
    Import import = settings->imports[layer];
    import.rounds_alpha = settings->shared.reduces;
    import.backdrop.size = (Size){artwork->axes[2 * layer].wraps ? 0 : ZX_WIDTH,
                                  artwork->axes[2 * layer + 1].wraps ? 0 : ZX_HEIGHT};
    artwork->arts[layer] = art_new(host, picture, &import, error);
    return artwork->arts[layer] != NULL;
}

static bool read_map_layer(const Host *host, const Settings *settings, TiledMap *map, const int *depths,
                           int layer, Artwork *artwork, GError **error)
{
    Image *picture = NULL;
    return map_layers_draw(map, depths, layer, &picture, &artwork->axes[2 * layer], error) &&
           (!picture || take_picture(host, settings, picture, layer, artwork, error));
}

static bool read_one_map(const Host *host, const Settings *settings, const char *path, Artwork *artwork,
                         GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (file && !is_tiled_map(file))
        return fail(error, "this is not a Tiled map; name pictures with --back, --middle and --front");
    const LayerChoice *choice = &settings->imports[BACK].layers;
    for (int layer = MIDDLE; file && layer < LAYERS; layer++)
        if (memcmp(choice, &settings->imports[layer].layers, sizeof *choice) != 0)
            return fail_usage(error, "with one map, --layers and --without-layers are for all three layers");
    g_autoptr(TiledMap) map = file ? import_map(host, path, file, choice, error) : NULL;
    g_autofree int *depths = map ? map_layers_sort(host, map, error) : NULL;
    if (!depths)
        return false;
    for (int layer = 0; layer < LAYERS; layer++) {
        artwork->paths[layer] = path;
        if (!read_map_layer(host, settings, map, depths, layer, artwork, error))
            return false;
    }
    return true;
}

// Names of layers that were given for all three files are not for a plain picture.
static bool read_layer(const Host *host, const Settings *settings, int layer, Artwork *artwork,
                       GError **error)
{
    const char *path = artwork->paths[layer] = settings->layers[layer];
    Host about = host_about(host, path);
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return false;
    Import import = settings->imports[layer];
    if (has_picture_signature(file) || !is_art_file(file) || is_sheet_description(file)) {
        if (!picture_has_layers(file) &&
            memcmp(&import.layers, &settings->imports[(layer + 1) % LAYERS].layers, sizeof import.layers) ==
                0)
            import.layers = (LayerChoice){0};
        artwork->has_chosen_layers |= import.layers.only || import.layers.without;
        Image *picture = import_picture(host, path, file, &import, error);
        return picture && take_picture(&about, settings, picture, layer, artwork, error);
    }
    artwork->has_chosen_layers = true;
    g_autoptr(TiledMap) map = import_map(host, path, file, &import.layers, error);
    g_autofree int *depths = map ? map_layers_join(map, layer) : NULL;
    return depths && read_map_layer(&about, settings, map, depths, layer, artwork, error);
}

static bool read_layers(const Host *host, const Settings *settings, const GPtrArray *sources,
                        Artwork *artwork, GError **error)
{
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        artwork->axes[at].wraps = settings->wraps[at];
    if (is_one_map(settings))
        return read_one_map(host, settings, sources->pdata[0], artwork, error) ||
               blame(error, sources->pdata[0]);
    for (int layer = 0; layer < LAYERS; layer++)
        if (settings->layers[layer] && !read_layer(host, settings, layer, artwork, error))
            return blame(error, settings->layers[layer]);
    return artwork->has_chosen_layers ||
           layer_choice_apply(&settings->imports[BACK].layers, NULL, NULL, 0, error);
}

static bool read_cameras(const Host *host, const char *path, Artwork *artwork, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    artwork->cameras = file ? camera_path_read(file, CAMERA_NUMBERS, CAMERA_STEP, error) : NULL;
    return artwork->cameras || blame(error, path);
}

static bool read_attributes(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    artwork->has_attributes = settings->attributes || settings->screen_attributes;
    if (settings->screen_attributes)
        memcpy(artwork->attributes, settings->screen_attributes, ZX_ATTRIBUTE_BYTES);
    if (settings->attributes_are_file)
        return attributes_read(host, settings->attributes, artwork->attributes, error);
    if (!settings->attributes)
        return true;
    int attribute;
    if (!attribute_parse(settings->attributes, &attribute, error))
        return false;
    memset(artwork->attributes, attribute, ZX_ATTRIBUTE_BYTES);
    return attribute != ATTRIBUTES_FROM_FILE ||
           fail(error, "the asset is damaged: it names no file of attributes");
}

Artwork *zx_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    Artwork *artwork = g_new0(Artwork, 1);
    if (read_layers(host, settings, sources, artwork, error) &&
        (!settings->path || read_cameras(host, settings->path, artwork, error)) &&
        read_attributes(host, settings, artwork, error))
        return artwork;
    zx_free_artwork(artwork);
    return NULL;
}

void zx_free_artwork(Artwork *artwork)
{
    for (int number = 0; number < LAYERS; number++)
        g_clear_pointer(&artwork->arts[number], art_free);
    g_clear_pointer(&artwork->cameras, camera_path_free);
    g_clear_pointer(&artwork->scene, scene_free);
    g_clear_pointer(&artwork->path, g_array_unref);
    g_free(artwork);
}

Asset *zx_open_native(const Host *host, const Settings *settings, const char *path, GBytes *file,
                      GError **error)
{
    const Packer *packer = packer_of_file(path);
    g_autoptr(Asset) asset = asset_new(packer ? packer : settings->shared.packer);
    g_autoptr(GBytes) screen = packer ? NULL : scr_file_read(file, error);
    if (packer ? asset_add_packed(asset, "screen", file, ZX_SCREEN_BYTES, error)
               : screen && asset_add_raw(asset, "screen", screen, error))
        return g_steal_pointer(&asset);
    g_prefix_error(error, "this is neither a .json manifest nor a screen: ");
    return NULL;
}

// Sets `path` to NULL if the asset has no such part.
static bool find_source(const GPtrArray *paths, int number, const char **path, GError **error)
{
    *path = number >= 0 && number < (int)paths->len ? paths->pdata[number] : NULL;
    return *path || number == NO_SOURCE ||
           fail(error, "the manifest does not name all the art, as when some came from standard input; name "
                       "each file with --source");
}

static bool recall_banks(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    Layout layout;
    const SourceNumbers *numbers = &layout.sources;
    const char *attributes;
    if (!layout_read(asset, &layout, error) || !find_source(sources, numbers->path, &settings->path, error) ||
        !find_source(sources, numbers->attributes, &attributes, error))
        return false;
    settings->attributes_are_file = attributes;
    settings->attributes = attributes ? attributes : settings->attributes;
    for (int layer = 0; layer < LAYERS; layer++)
        if (!find_source(sources, numbers->layers[layer], &settings->layers[layer], error))
            return false;
    if (is_one_map(settings))
        return fail(error, "the asset is damaged: it names no layer");
    if (numbers->is_one_map)
        settings->layers[BACK] = NULL;
    return sources_expect(sources, numbers->count, error);
}

bool zx_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    if (!is_screen(asset))
        return recall_banks(settings, asset, sources, error);
    if (sources->len == 0 || sources->len > LAYERS)
        return fail_usage(error, "--source names the back, the middle and the front layer, and no more");
    for (guint at = 0; at < sources->len; at++)
        settings->layers[at] = sources->pdata[at];
    const uint8_t *screen = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    settings->screen_attributes = screen + ZX_BITMAP_BYTES;
    return true;
}
