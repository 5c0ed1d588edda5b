#include "tools/c64/stages.h"

#include "tools/c64/encode/pixels.h"
#include "tools/c64/layout.h"

#include <string.h>

static bool read_palette(const Host *host, const Reading *reading, PaletteChoice *palette, GError **error)
{
    if (!reading->palette || file_is_known(reading->palette))
        return palette_choose(host, reading->palette, palette, error);
    palette->rule = PALETTE_GIVEN;
    memcpy(palette->colours, reading->stored_palette, sizeof palette->colours);
    return true;
}

static bool read_pictures(const Host *host, const Settings *settings, const GPtrArray *paths,
                          Artwork *artwork, GError **error)
{
    Reading reading = settings->reading;
    reading.framing.is_section = settings->is_stream;
    Import import = settings->shared.import;
    import.rounds_alpha = settings->shared.reduces;
    import.ground_option = reading.transparency.kind == TRANSPARENCY_REFUSE ? "--transparent" : NULL;
    int rows = 0;
    for (guint at = 0; at < paths->len; at++) {
        Host about = host_about(host, paths->pdata[at]);
        Picture *picture =
            picture_read(&about, paths->pdata[at], &reading, &import, &artwork->palette, error);
        if (!picture)
            return false;
        g_ptr_array_add(artwork->pictures, picture);
        rows += picture->rows;
        if (settings->is_stream && (rows > MAX_STREAM_ROWS || paths->len > MAX_SECTIONS))
            return fail(error, "a stream has at most %d sections and %d lines", MAX_SECTIONS,
                        8 * MAX_STREAM_ROWS);
    }
    return true;
}

Artwork *c64_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    Artwork *artwork = g_new0(Artwork, 1);
    artwork->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    if (read_palette(host, &settings->reading, &artwork->palette, error) &&
        read_pictures(host, settings, sources, artwork, error) &&
        (!settings->music || (artwork->tune = tune_read(host, settings->music, error))))
        return artwork;
    c64_free_artwork(artwork);
    return NULL;
}

void c64_free_artwork(Artwork *artwork)
{
    g_clear_pointer(&artwork->sections, g_ptr_array_unref);
    g_clear_pointer(&artwork->tune, tune_free);
    g_clear_error(&artwork->obstacle);
    g_ptr_array_unref(artwork->pictures);
    g_free(artwork);
}

bool c64_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    settings->is_stream = is_stream(asset);
    settings->reading.stored_palette = asset->palette;
    settings->reading.framing.has_narrow_pixels =
        !settings->is_stream && still_layout_of(asset).mode->pixel_width == 1;
    // A stream may be compared with art that is cut into other sections.
    return (settings->is_stream && sources->len > 0) || sources_expect(sources, 1, error);
}

Asset *c64_open_native(const Host *host, const Settings *settings, const char *path, GBytes *file,
                       GError **error)
{
    size_t plain_size;
    g_autoptr(C64File) native = native_file_read(path, file, &plain_size, error);
    PaletteChoice palette;
    if (!native || !palette_choose(host, settings->reading.palette, &palette, error))
        return NULL;
    const Packer *packer = packer_of_file(path);
    g_autoptr(Asset) asset = asset_new(packer ? packer : settings->shared.packer);
    const C64Bitmap *bitmap = native->picture;
    // Nothing says whether a border came from the art or from --border, so it is not compared.
    StillLayout layout = {bitmap->columns,
                          bitmap->rows,
                          bitmap->mode,
                          c64_layout_moved(native->layout, packer ? native->address_bytes : 0),
                          bitmap->background & 15,
                          NO_BORDER,
                          settings->addresses};
    g_autoptr(GBytes) body = g_bytes_ref(native->body);
    if (asset->packer->codes_pixels) {
        if (!pixels_check_size(asset->packer, bitmap->columns, bitmap->rows, error))
            return NULL;
        layout.parts = c64_layout_in_order(bitmap->columns * bitmap->rows, bitmap->mode, false);
        g_bytes_unref(body);
        body = c64_bitmap_scatter(bitmap, &layout.parts);
    }
    still_layout_write(&layout, asset);
    asset_set_palette(asset, palette.colours, C64_COLOURS);
    bool added = packer ? asset_add_packed(asset, "picture", file, plain_size, error)
                        : asset_add_raw(asset, "picture", body, error);
    return added ? g_steal_pointer(&asset) : NULL;
}
