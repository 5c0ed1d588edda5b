#include "tools/c64/outputs/viewer.h"

#include "formats/bytes.h"
#include "lib/pack/pixel/pixel.h"
#include "tools/c64/artwork.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/still.h"
#include "tools/c64/outputs/show.h"
#include "tools/c64/players.h"

// As player/decoder.asm places a decoder for a show.
enum {
    DECODER = 0x400,
    DECODER_WORK = 0x4000,
    DECODER_WORK_BYTES = 0x3c00
};

bool viewer_check_screen(const char *viewer, int columns, int rows, GError **error)
{
    return (columns == C64_SCREEN_COLUMNS && rows == C64_SCREEN_ROWS) ||
           fail(error,
                "the picture is %dx%d, and a %s shows 320x200; make it a screen with --crop, --resize or "
                "--place",
                8 * columns, 8 * rows, viewer);
}

// player/pixel_viewer.asm expects the border colour after its code, and then the packed picture.
static GBytes *pixel_viewer_write(const Asset *asset, const C64Bitmap *picture)
{
    GByteArray *program = NULL;
    if (asset->packer == &pixel_packer)
        program = picture->mode->mcm ? PLAYER(pixel_multicolour) : PLAYER(pixel_hires);
    else
        program = picture->mode->mcm ? PLAYER(quick_multicolour) : PLAYER(quick_hires);
    g_byte_array_append(program, &picture->border, 1);
    size_t size;
    const uint8_t *packed = g_bytes_get_data(asset_buffer(asset, 0)->packed, &size);
    g_byte_array_append(program, packed, (guint)size - PIXEL_CHECK_BYTES);
    return g_byte_array_free_to_bytes(program);
}

// player/viewer.asm expects the mode as well.
static GBytes *plain_viewer_write(const Asset *asset, const C64Bitmap *picture, GError **error)
{
    C64Layout layout = c64_layout_in_order(picture->columns * picture->rows, picture->mode, false);
    g_autoptr(GBytes) plain = c64_bitmap_scatter(picture, &layout);
    g_autoptr(GBytes) packed = asset_pack_like(asset, &zx0_packer, plain, error);
    if (!packed)
        return NULL;
    GByteArray *program =
        g_byte_array_append(PLAYER(viewer), (uint8_t[]){picture->border, picture->mode->mcm}, 2);
    append_bytes(program, packed);
    return g_byte_array_free_to_bytes(program);
}

// The decoder draws on a blank screen while the tune plays.
static void show_drawing(Show *show, const Asset *asset, const C64Bitmap *picture)
{
    g_autoptr(GByteArray) decoder =
        asset->packer == &pixel_packer ? PLAYER(show_unpixel) : PLAYER(show_unpixel_quick);
    show_load_at(show, DECODER, decoder->data + 2, (int)decoder->len - 2);
    show_load_at(show, DECODER_WORK, NULL, DECODER_WORK_BYTES);
    Video video = show_load_video(show, NULL, C64_BITMAP_BYTES, BITMAP_ALIGNMENT, NULL);
    size_t size;
    const void *packed = g_bytes_get_data(asset_buffer(asset, 0)->packed, &size);
    const int pointers[] = {show_load(show, packed, (int)size, 1), video.graphics, video.screen, COLOUR_RAM};
    for (int at = 0; at < 2 * (int)G_N_ELEMENTS(pointers); at++)
        show_poke(show, PLAYER_ZERO_PAGE + at, pointers[at / 2] >> 8 * (at % 2));
    show_select(show, video);
    show_display_bitmap(show, picture->mode, picture->background, picture->border);
    show_call(show, DECODER);
}

// The sprites lie after the bitmap, so that they are in its bank.
static void show_bitmap(Show *show, const Asset *asset, const C64Bitmap *picture, OverlayLayout overlay)
{
    g_autoptr(GByteArray) graphics =
        g_byte_array_append(g_byte_array_new(), picture->bitmap, C64_BITMAP_BYTES);
    const uint8_t *sprites = overlay.sprites ? g_bytes_get_data(asset_buffer(asset, 1)->raw, NULL) : NULL;
    g_byte_array_append(graphics, sprites, SPRITE_BYTES * (guint)overlay.sprites);
    Video video =
        show_load_video(show, graphics->data, (int)graphics->len, BITMAP_ALIGNMENT, picture->screen);
    show_select(show, video);
    show_fill_colour_ram(show, picture->colour);
    for (int at = 0; sprites && at < overlay.sprites; at++) {
        show_poke(show, video.screen + SPRITE_POINTERS + at,
                  (video.graphics % BANK_BYTES + C64_BITMAP_BYTES) / SPRITE_BYTES + at);
        show_poke(show, 0xd000 + 2 * at, sprites[overlay.places + 2 * at]);
        show_poke(show, 0xd001 + 2 * at, sprites[overlay.places + 2 * at + 1]);
        show_poke(show, 0xd027 + at, sprites[overlay.colours + at]);
    }
    show_poke(show, 0xd010, sprites ? sprites[overlay.high_x] : 0);
    show_poke(show, 0xd015, (1 << overlay.sprites) - 1);
    show_display_bitmap(show, picture->mode, picture->background, picture->border);
}

// A viewer without a tune or an overlay has a program of its own, which is smaller.
GBytes *viewer_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = still_unpack(asset, error);
    if (!picture)
        return NULL;
    OverlayLayout overlay = still_layout_of(asset).overlay;
    if (!job->artwork->tune && !overlay.sprites)
        return asset->packer->codes_pixels ? pixel_viewer_write(asset, picture)
                                           : plain_viewer_write(asset, picture, error);
    Show *show = show_new(job);
    if (asset->packer->codes_pixels)
        show_drawing(show, asset, picture);
    else
        show_bitmap(show, asset, picture, overlay);
    return show_finish(show, asset, NULL, error);
}
