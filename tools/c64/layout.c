#include "tools/c64/layout.h"

#include "lib/transfer.h"
#include "tools/c64/sprites.h"

static void transfer_addresses(Transfer *way, StillLayout *layout)
{
    static const char *const names[PART_COUNT] = {"bitmap", "screen", "colour", "colour_pairs", "background"};
    layout->addresses = addresses_in_mode(layout->addresses, layout->mode);
    int *addresses = layout->addresses.of;
    for (int part = 0; part < PART_COUNT; part++)
        addresses[part] = transfer_optional(way, addresses[part], NO_ADDRESS, FIRST_ADDRESS, LAST_ADDRESS,
                                            "%s_address", names[part]);
}

static void transfer_still(Transfer *way, StillLayout *layout)
{
    C64Layout *parts = &layout->parts;
    layout->columns = transfer(way, layout->columns, 1, C64_MAX_CELLS, "columns");
    layout->rows = transfer(way, layout->rows, 1, C64_MAX_CELLS / layout->columns, "rows");
    layout->mode = c64_mode_with(transfer(way, layout->mode && layout->mode->mcm, 0, 1, "multicolour"));
    parts->by_columns = transfer(way, parts->by_columns, 0, 1, "by_columns");
    parts->bitmap = transfer(way, parts->bitmap, 0, INT_MAX, "bitmap_offset");
    parts->screen = transfer(way, parts->screen, 0, INT_MAX, "screen_offset");
    if (layout->mode->has_colour_ram)
        parts->colour = transfer(way, parts->colour, 0, INT_MAX, "colour_offset");
    if (layout->mode->has_background) {
        parts->background = transfer(way, parts->background, 0, INT_MAX, "background_offset");
        layout->background = transfer(way, layout->background, 0, 15, "background");
    }
    layout->border = transfer_optional(way, layout->border, NO_BORDER, 0, 15, "border");
    transfer_addresses(way, layout);
}

void still_layout_write(const StillLayout *layout, Asset *asset)
{
    StillLayout copy = *layout;
    transfer_still(&(Transfer){.to = asset}, &copy);
}

static OverlayLayout transfer_overlay(Transfer *way, int sprites)
{
    OverlayLayout layout = {transfer_optional(way, sprites, 0, 1, MAX_PIECES, "overlay_sprites")};
    int end = SPRITE_BYTES * layout.sprites;
    if (!layout.sprites)
        return layout;
    layout.places = transfer(way, end, end, end, "overlay_d000_offset");
    end += 2 * layout.sprites;
    layout.high_x = transfer(way, end, end, end, "overlay_d010_offset");
    end++;
    layout.colours = transfer(way, end, end, end, "overlay_d027_offset");
    layout.size = end + layout.sprites;
    return layout;
}

OverlayLayout overlay_layout_write(int sprites, Asset *asset)
{
    return transfer_overlay(&(Transfer){.to = asset}, sprites);
}

static StillLayout take_layout(Transfer *way)
{
    StillLayout layout = {.parts = {.colour = C64_ABSENT, .background = C64_ABSENT, .border = C64_ABSENT}};
    transfer_still(way, &layout);
    layout.overlay = transfer_overlay(way, 0);
    return layout;
}

StillLayout still_layout_of(const Asset *asset)
{
    return take_layout(&(Transfer){.from = asset});
}

bool still_layout_read(const Asset *asset, StillLayout *layout, GError **error)
{
    Transfer way = {.from = asset};
    *layout = take_layout(&way);
    bool has_overlay = layout->overlay.sprites > 0;
    if (asset->buffers->len != 1U + has_overlay || asset->palette_size != C64_COLOURS)
        return fail(error,
                    "the asset is damaged: a picture has one buffer and 16 colours, and one for any overlay");
    if (has_overlay && g_bytes_get_size(asset_buffer(asset, 1)->raw) != (size_t)layout->overlay.size)
        return fail(error, "the asset is damaged: its overlay has the wrong size");
    layout->parts.size = (int)g_bytes_get_size(asset_buffer(asset, 0)->raw);
    return transfer_check(&way, error) &&
           (c64_layout_is_sound(&layout->parts, layout->columns * layout->rows) ||
            fail(error, "the asset is damaged: a part of the picture lies outside the buffer"));
}
