#include "tools/c64/outputs/viewer.h"

#include "formats/bytes.h"
#include "lib/pack/pixel/pixel.h"
#include "tools/c64/model/still.h"
#include "tools/c64/players.h"

GBytes *viewer_with_data(GByteArray *program, const Asset *asset, GBytes *plain, GError **error)
{
    g_autoptr(GBytes) packed = asset_pack_like(asset, &zx0_packer, plain, error);
    if (!packed) {
        g_byte_array_unref(program);
        return NULL;
    }
    append_bytes(program, packed);
    return g_byte_array_free_to_bytes(program);
}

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
GBytes *viewer_write(const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = still_unpack(asset, error);
    if (!picture)
        return NULL;
    if (asset->packer->codes_pixels)
        return pixel_viewer_write(asset, picture);
    C64Layout layout = c64_layout_in_order(picture->columns * picture->rows, picture->mode, false);
    g_autoptr(GBytes) plain = c64_bitmap_scatter(picture, &layout);
    const uint8_t settings[] = {picture->border, picture->mode->mcm};
    return viewer_with_data(g_byte_array_append(PLAYER(viewer), settings, sizeof settings), asset, plain,
                            error);
}
