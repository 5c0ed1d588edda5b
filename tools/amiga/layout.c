#include "tools/amiga/layout.h"

#include "lib/transfer.h"
#include "tools/amiga/chipset.h"
#include "tools/amiga/format.h"

// HRM chapter 3, "Maximum Display Window Size".
enum {
    EARLIEST_FETCH = 0x18,
    LATEST_FETCH = 0xd8
};

static void transfer_layout(Transfer *way, AmigaLayout *layout)
{
    layout->diwstrt = transfer(way, layout->diwstrt, 0, UINT16_MAX, "diwstrt");
    layout->diwstop = transfer(way, layout->diwstop, 0, UINT16_MAX, "diwstop");
    layout->ddfstrt = transfer(way, layout->ddfstrt, EARLIEST_FETCH, LATEST_FETCH, "ddfstrt");
    layout->ddfstop = transfer(way, layout->ddfstop, layout->ddfstrt, LATEST_FETCH, "ddfstop");
    layout->bplcon0 = transfer(way, layout->bplcon0, 1 << 12, MAX_PLANES << 12 | 0xfff, "bplcon0");
    layout->bplcon2 = transfer(way, layout->bplcon2, 0, UINT16_MAX, "bplcon2");
    layout->left = transfer(way, layout->left, 0, X_LIMIT, "left");
    layout->first_line = transfer(way, layout->first_line, 0, FRAME_LINES, "first_line");
    layout->lines = transfer(way, layout->lines, 1, FRAME_LINES, "lines");
    layout->margin = transfer(way, layout->margin, 0, MAX_MARGIN, "margin");
    layout->width = transfer(way, layout->width, 1, MAX_IMAGE_SIDE, "width");
    layout->passes_line_255 = transfer(way, layout->passes_line_255, 0, 1, "passes_line_255");
    layout->list_bytes = transfer(way, layout->list_bytes, LIST_LINES + JUMP_BYTES, CHIP_RAM, "list_bytes");
    layout->chip_ram_bytes =
        transfer(way, layout->chip_ram_bytes, layout->list_bytes, CHIP_RAM, "chip_ram_bytes");
    layout->period = transfer_optional(way, layout->period, 0, 1, MAX_PERIOD, "period");
    if (layout->period) {
        layout->columns = transfer(way, layout->columns, 1, MAX_WORLD_COLUMNS, "columns");
        layout->buffer_columns =
            transfer_optional(way, layout->buffer_columns, 0, 1, MAX_BUFFER_COLUMNS, "buffer_columns");
        if (!layout->buffer_columns)
            layout->tiles = transfer(way, layout->tiles, 1, MAX_TILES, "tiles");
    }
    layout->colour_writes =
        transfer_optional(way, layout->colour_writes, 0, 1, MAX_COLOUR_WRITES, "colour_writes");
    if (layout->colour_writes) {
        layout->colour_top = transfer(way, layout->colour_top, 0, layout->lines - 1, "colour_top");
        layout->colour_lines =
            transfer(way, layout->colour_lines, 1, layout->lines - layout->colour_top, "colour_lines");
    }
    layout->is_ntsc = transfer_optional(way, layout->is_ntsc, 0, 1, 1, "ntsc");
    layout->reduced = transfer(way, layout->reduced, 0, 1, "reduced");
}

void amiga_layout_write(const AmigaLayout *layout, Asset *asset)
{
    AmigaLayout copy = *layout;
    transfer_layout(&(Transfer){.to = asset}, &copy);
}

// DIWSTOP's bit 8 is always set across, and is the opposite of bit 7 down.
Rect amiga_layout_window(const AmigaLayout *layout)
{
    Rect window = {(layout->diwstrt & 255) - 1, layout->diwstrt >> 8};
    window.width = (layout->diwstop & 255) + 255 - window.x;
    window.height = (layout->diwstop >> 8) + (layout->diwstop & 0x8000 ? 0 : 256) - window.y;
    return window;
}

Rect amiga_layout_place(const AmigaLayout *layout)
{
    Rect window = amiga_layout_window(layout);
    return (Rect){layout->left, layout->first_line - window.y, layout->period ? window.width : layout->width,
                  layout->lines};
}

bool amiga_layout_read(AmigaLayout *layout, const Asset *asset, GError **error)
{
    *layout = (AmigaLayout){0};
    Transfer way = {.from = asset};
    transfer_layout(&way, layout);
    if (!transfer_check(&way, error))
        return false;
    Rect window = amiga_layout_window(layout);
    if ((layout->ddfstrt | layout->ddfstop) % 8 || window.x < first_fetched_x(layout->ddfstrt) ||
        window.x + window.width > first_fetched_x(layout->ddfstop + 8) ||
        window.y <= first_sprite_line(layout->is_ntsc) || window.height < 1 ||
        window.y + window.height >= frame_lines(layout->is_ntsc))
        return fail(error, "the asset is damaged: its window or its fetch is impossible");
    Rect place = amiga_layout_place(layout);
    if (place.x + place.width > window.width || place.y < 0 || place.y + place.height > window.height ||
        layout->columns * SPRITE_WIDTH % layout->width)
        return fail(error, "the asset is damaged: the layer does not fit its window or its columns");
    return true;
}
