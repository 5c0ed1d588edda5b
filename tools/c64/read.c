#include "tools/c64/stages.h"

#include "formats/import.h"
#include "tools/c64/animation.h"
#include "tools/c64/encode/pixels.h"
#include "tools/c64/layout.h"
#include "tools/c64/read/frames.h"
#include "tools/c64/read/sheet.h"
#include "tools/c64/sprites.h"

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
    reading.framing.is_section = settings->kind == KIND_STREAM;
    Import import = settings_import(settings);
    int rows = 0;
    int cells = 0;
    for (guint at = 0; at < paths->len; at++) {
        Host about = host_about(host, paths->pdata[at]);
        Picture *picture =
            picture_read(&about, paths->pdata[at], &reading, &import, &artwork->palette, error);
        if (!picture)
            return false;
        g_ptr_array_add(artwork->pictures, picture);
        rows += picture->rows;
        if (settings->kind == KIND_STREAM && (rows > MAX_STREAM_ROWS || paths->len > MAX_SECTIONS))
            return fail(error, "a stream has at most %d sections and %d lines", MAX_SECTIONS,
                        8 * MAX_STREAM_ROWS);
        cells += picture->columns * picture->rows;
        if (settings->kind == KIND_CHARACTERS && (cells > C64_MAX_CELLS || paths->len > MAX_MAPS))
            return fail(error, "--join takes at most %d pictures, with %d cells in all", MAX_MAPS,
                        C64_MAX_CELLS);
    }
    return true;
}

// Its characters, after a load address if there is one.
static GBytes *read_character_set(const Host *host, const char *path, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return NULL;
    size_t size = g_bytes_get_size(file);
    size_t header = size % GLYPH_BYTES;
    if ((header == 0 || header == 2) && size > header &&
        size - header <= (size_t)MAX_CHARACTERS * GLYPH_BYTES && !is_art_file(file))
        return g_bytes_new_from_bytes(file, header, size - header);
    (void)fail(error,
               "--set takes up to %d characters of %d raw bytes each, and perhaps a load address; this file "
               "has %zu bytes",
               MAX_CHARACTERS, GLYPH_BYTES, size);
    blame(error, path);
    return NULL;
}

static bool read_sources(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                         GError **error)
{
    switch (settings->kind) {
    case KIND_SPRITES:
        return sheet_read(host, settings, paths, artwork, error);
    case KIND_INTERLACE:
        return interlace_read(host, settings, paths, artwork, error);
    case KIND_ANIMATION:
        return animation_read(host, settings, paths, artwork, error);
    default:
        return read_pictures(host, settings, paths, artwork, error);
    }
}

Artwork *c64_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    Artwork *artwork = g_new0(Artwork, 1);
    artwork->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    if (read_palette(host, &settings->reading, &artwork->palette, error) &&
        read_sources(host, settings, sources, artwork, error) &&
        (!file_is_known(settings->characters.set) ||
         (artwork->character_set = read_character_set(host, settings->characters.set, error))) &&
        (!settings->music || (artwork->tune = tune_read(host, settings->music, error))))
        return artwork;
    c64_free_artwork(artwork);
    return NULL;
}

void c64_free_artwork(Artwork *artwork)
{
    g_clear_pointer(&artwork->sections, g_ptr_array_unref);
    g_clear_pointer(&artwork->overlay, overlay_free);
    g_clear_pointer(&artwork->tune, tune_free);
    g_clear_pointer(&artwork->character_set, g_bytes_unref);
    g_clear_pointer(&artwork->frames, frames_free);
    g_clear_pointer(&artwork->frame_pictures, g_ptr_array_unref);
    g_clear_pointer(&artwork->delays, g_array_unref);
    g_clear_error(&artwork->obstacle);
    g_ptr_array_unref(artwork->pictures);
    g_free(artwork);
}

static bool recall_characters(Settings *settings, const Asset *asset, const GPtrArray *sources,
                              GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error))
        return false;
    // Art of 160x200 may have been taken as wide pixels.
    settings->reading.framing.has_narrow_pixels =
        layout.maps->columns != C64_SCREEN_COLUMNS && !layout.mode->mcm;
    return sources_expect(sources, layout.map_count, error);
}

static bool recall_animation(Settings *settings, const Asset *asset, GError **error)
{
    AnimationLayout layout;
    if (!animation_layout_read(asset, &layout, error))
        return false;
    settings->animates_characters = layout.is_of_characters;
    if (!layout.is_of_characters)
        settings->rules.mode = (int)(layout.bitmap.mode - c64_modes);
    return true;
}

bool c64_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    settings->kind = asset_kind(asset);
    settings->reading.stored_palette = asset->palette;
    if (settings->kind == KIND_FLI)
        return sources_expect(sources, 1, error);
    if (settings->kind == KIND_CHARACTERS)
        return recall_characters(settings, asset, sources, error);
    if (settings->kind == KIND_ANIMATION && !recall_animation(settings, asset, error))
        return false;
    settings->reading.framing.has_narrow_pixels =
        settings->kind == KIND_STILL && still_layout_of(asset).mode->pixel_width == 1;
    // A stream may be compared with art that is cut into other sections, and frames may come from other
    // files.
    return (settings->kind != KIND_STILL && sources->len > 0) || sources_expect(sources, 1, error);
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
