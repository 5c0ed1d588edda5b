#include "tools/c64/picture.h"

#include "formats/manifest.h"
#include "lib/cli/commands.h"
#include "lib/files.h"
#include "tools/c64/art.h"
#include "tools/c64/vic.h"

void picture_describe(Asset *asset, const C64Bitmap *picture, const C64Layout *layout)
{
    asset_add_constant(asset, "columns", picture->columns);
    asset_add_constant(asset, "rows", picture->rows);
    asset_add_constant(asset, "multicolour", !picture->hires);
    asset_add_constant(asset, "by_columns", layout->by_columns);
    asset_add_constant(asset, "bitmap_offset", layout->bitmap);
    asset_add_constant(asset, "screen_offset", layout->screen);
    if (!picture->hires) {
        asset_add_constant(asset, "colour_offset", layout->colour);
        asset_add_constant(asset, "background_offset", layout->background);
        asset_add_constant(asset, "background", picture->background & 15);
    }
    asset_add_constant(asset, "border", picture->border & 15);
}

C64Bitmap *picture_unpack(const Asset *asset, GError **error)
{
    if (asset->buffers->len != 1 || asset->palette_size != C64_COLOURS)
        return fail_null(error, "the asset is damaged: a picture has one buffer and 16 colours");
    bool hires = !asset_constant(asset, "multicolour", 0);
    g_autoptr(C64Bitmap) picture =
        c64_bitmap_new(asset_constant(asset, "columns", 0), asset_constant(asset, "rows", 0), hires, error);
    if (!picture)
        return NULL;
    GBytes *buffer = asset_buffer(asset, 0)->raw;
    C64Layout layout = {.bitmap = asset_constant(asset, "bitmap_offset", INT_MAX),
                        .screen = asset_constant(asset, "screen_offset", INT_MAX),
                        .colour = hires ? C64_ABSENT : asset_constant(asset, "colour_offset", INT_MAX),
                        .background =
                            hires ? C64_ABSENT : asset_constant(asset, "background_offset", INT_MAX),
                        .border = C64_ABSENT,
                        .size = (int)g_bytes_get_size(buffer),
                        .by_columns = asset_constant(asset, "by_columns", 0)};
    if (!c64_layout_is_sound(&layout, picture->columns * picture->rows))
        return fail_null(error,
                         "the asset is damaged: a part of the picture is missing or lies outside the buffer");
    c64_bitmap_gather(picture, &layout, g_bytes_get_data(buffer, NULL));
    picture->border = asset_constant(asset, "border", 0) & 15;
    if (asset_constant(asset, "background", 0) != (picture->background & 15))
        return fail_null(error, "the asset is damaged: its layout and its buffer give different backgrounds");
    return g_steal_pointer(&picture);
}

static Image *picture_show(const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = picture_unpack(asset, error);
    return picture ? vic_show(picture, asset->palette, error) : NULL;
}

bool picture_play(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    if (first != 0)
        return fail(error, "a still picture has only frame 0");
    g_autoptr(Image) shown = picture_show(asset, error);
    if (shown)
        viewer(context, shown);
    return shown != NULL;
}

bool picture_compare(const Asset *asset, const Image *art, GError **error)
{
    g_autoptr(Image) shown = picture_show(asset, error);
    if (!shown)
        return false;
    if (shown->width != art->width || shown->height != art->height)
        return fail(error, "it shows %dx%d pixels, and the art has %dx%d", shown->width, shown->height,
                    art->width, art->height);
    int wrong = 0;
    int first = 0;
    for (int at = 0; at < art->width * art->height; at++)
        if (shown->indices[at] != art->indices[at] && wrong++ == 0)
            first = at;
    if (wrong == 0)
        return true;
    Rect pixel = image_origin_of_pixel(art, first);
    return fail(error,
                "%d pixels differ from the art; the first is its pixel %d,%d in cell %d,%d, which shows %d "
                "(%s) and should show %d (%s)",
                wrong, pixel.x, pixel.y, first % art->width / 8, first / art->width / 8,
                shown->indices[first], colour_name(shown->indices[first]), art->indices[first],
                colour_name(art->indices[first]));
}

static Asset *load_native(Job *job, GBytes *file, GError **error)
{
    size_t plain_size;
    g_autoptr(C64File) native = native_file_read(job->input, file, &plain_size, error);
    if (!native)
        return NULL;
    const Packer *packer = packer_of_file(job->input);
    g_autoptr(Asset) asset = asset_new(packer ? packer : settings_packer(job->settings, &zx0_packer));
    C64Layout layout = c64_layout_moved(native->layout, packer ? native->address_bytes : 0);
    picture_describe(asset, native->picture, &layout);
    bool added = packer ? asset_add_packed(asset, "picture", file, plain_size, error)
                        : asset_add_raw(asset, "picture", native->body, error);
    return added ? g_steal_pointer(&asset) : NULL;
}

Asset *picture_load(Job *job, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, job->input, error);
    if (!file)
        return NULL;
    bool has_manifest = is_manifest(job->input, file);
    g_autoptr(Asset) asset = has_manifest ? manifest_read(job, file, error) : load_native(job, file, error);
    if (!asset)
        return NULL;
    PaletteChoice palette;
    if (!has_manifest || settings_has(job->settings, "palette")) {
        if (!palette_choose(job, settings_text(job->settings, "palette", NULL), &palette, error))
            return NULL;
        asset_set_palette(asset, palette.colours, C64_COLOURS);
    }
    return g_steal_pointer(&asset);
}

bool picture_check(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    if (settings_has(job->settings, "speed") || settings_has(job->settings, "free-lines"))
        return fail_usage(error, "--speed and --free-lines have no effect on a still picture");
    if (!settings_has(job->settings, "source") && !asset->sources) {
        for (const Option *option = reading_options; option->name; option++)
            if (settings_has(job->settings, option->name))
                return fail_usage(error, "--%s has no effect without --source", option->name);
        g_autoptr(Image) shown = picture_show(asset, error);
        return shown != NULL;
    }
    g_autofree char *path = job_source(job, asset, error);
    Reading reading;
    if (!path || !reading_prepare(job, asset, &reading, error))
        return false;
    reading.framing.must_be_hires = !asset_constant(asset, "multicolour", 0);
    size_t said = job->messages->len;
    g_autoptr(Art) art = art_read(job, path, &reading, error);
    if (!art || !picture_compare(asset, art->picture, error))
        return false;
    g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    findings->frames = 1;
    return true;
}
