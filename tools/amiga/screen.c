#include "tools/amiga/screen.h"

#include "tools/amiga/encode/list.h"
#include "tools/amiga/format.h"

static void add_registers(GByteArray *list, const AmigaLayout *layout, const uint8_t *palette, int modulo)
{
    list_add(list, DIWSTRT, (unsigned)layout->diwstrt);
    list_add(list, DIWSTOP, (unsigned)layout->diwstop);
    list_add(list, DDFSTRT, (unsigned)layout->ddfstrt);
    list_add(list, DDFSTOP, (unsigned)layout->ddfstop);
    list_add(list, BPLCON0, (unsigned)layout->bplcon0);
    list_add(list, BPLCON2, (unsigned)layout->bplcon2);
    list_add(list, FMODE, 0);
    list_add(list, BPLCON1, 0);
    list_add(list, BPL1MOD, (uint16_t)modulo);
    list_add(list, BPL2MOD, (uint16_t)modulo);
    for (unsigned at = 0; at < 2 * COLOUR_REGISTERS; at += 2)
        list_add(list, COLOR00 + at, read_be(palette + at, 2));
}

Screen *screen_new(const Asset *asset, const AmigaLayout *layout, bool has_foreground, GError **error)
{
    int planes = amiga_layout_planes(layout);
    int row_bytes = fetched_bytes(layout->ddfstrt, layout->ddfstop);
    GBytes *palette = asset_find(asset, "palette");
    GBytes *foreground = has_foreground ? asset_find(asset, "foreground") : NULL;
    size_t plane_bytes = foreground ? (size_t)(row_bytes * amiga_layout_window(layout).height) : 0;
    if (!palette || g_bytes_get_size(palette) != 2 * COLOUR_REGISTERS ||
        (foreground && g_bytes_get_size(foreground) != plane_bytes * (size_t)planes))
        return fail_null(error, "the asset is damaged: its palette or foreground has the wrong size");

    Screen *screen = g_new(Screen, 1);
    *screen = (Screen){g_byte_array_new(), g_byte_array_new()};
    GByteArray *list = screen->bytes;
    for (unsigned half = 0; half < 2 * (unsigned)planes; half++)
        list_add(list, BPL1PT + 2 * half, 0);
    // Without a foreground, every line of every plane shows the same clear row.
    add_registers(list, layout, g_bytes_get_data(palette, NULL), foreground ? 0 : -row_bytes);
    screen->holes = (int)list->len;
    for (int bytes = 0; bytes < FIRST_HOLE_BYTES + JUMP_BYTES; bytes += 4)
        list_add(list, NO_REGISTER, 0);
    list_add_end(list);
    for (size_t plane = 0; plane < (size_t)planes; plane++) {
        list_set_address(list, 8 * plane + 2, (unsigned)(list->len + plane * plane_bytes));
        append_be(screen->relocations, 4, (uint32_t)(8 * plane + 2));
    }
    append_be(screen->relocations, 4, 0);
    if (foreground)
        append_bytes(list, foreground);
    for (int bytes = 0; !foreground && bytes < row_bytes; bytes += 2)
        append_be(list, 2, 0);
    return screen;
}

void screen_free(Screen *screen)
{
    g_byte_array_unref(screen->bytes);
    g_byte_array_unref(screen->relocations);
    g_free(screen);
}

// It turns on the first pixel of a list's pair, and rests at home on the second. Position 0 is a second pixel
// if DIWSTRT is odd; if not, the last leg takes it back there.
Tour tour_of(const AmigaLayout *layout)
{
    int period = layout->period;
    int speed = top_speed(period);
    int lap = layout->columns * SPRITE_WIDTH / 2 * period;
    int pixel = period / 2;
    int lead = layout->diwstrt % 2 ? pixel : 0;
    return (Tour){
        {{lap - lead, speed},
         {3 * period - 1, 0},
         {lap - pixel, -speed},
         {period + 1 + pixel + lead, 0},
         {pixel - lead, -speed}},
        .warm_up = period - 1,
        .frames = 2 * lap + 4 * period,
    };
}
