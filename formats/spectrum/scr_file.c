#include "formats/spectrum/spectrum.h"

#include "formats/bytes.h"

enum {
    HEADER_BYTES = 128,
    LENGTH_AT = 11, // of the whole file, which CP/M may have padded to a multiple of 128
    BLACK_ON_WHITE = 0x38
};

GBytes *plus3dos_body(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size < HEADER_BYTES || !bytes_start_with(file, "PLUS3DOS\x1a"))
        return g_bytes_ref(file);
    size_t length = read_le(bytes + LENGTH_AT, 4);
    return g_bytes_new_from_bytes(file, HEADER_BYTES,
                                  (length > HEADER_BYTES && length < size ? length : size) - HEADER_BYTES);
}

GBytes *scr_file_read(GBytes *file, GError **error)
{
    g_autoptr(GBytes) body = plus3dos_body(file);
    size_t size = g_bytes_get_size(body);
    if (size != ZX_SCREEN_BYTES && size != ZX_BITMAP_BYTES)
        return fail_null(error, "a Spectrum screen has %d bytes, or %d without colours, and this has %zu",
                         ZX_SCREEN_BYTES, ZX_BITMAP_BYTES, size);
    uint8_t *screen = memset(g_malloc(ZX_SCREEN_BYTES), BLACK_ON_WHITE, ZX_SCREEN_BYTES);
    return g_bytes_new_take(memcpy(screen, g_bytes_get_data(body, NULL), size), ZX_SCREEN_BYTES);
}

Image *zx_screen_picture(const uint8_t *screen, GError **error)
{
    Image *picture = image_new(ZX_WIDTH, ZX_HEIGHT, true, error);
    if (!picture)
        return NULL;
    for (; picture->palette_size < 16; picture->palette_size++)
        picture->palette[picture->palette_size] = zx_colour(picture->palette_size);
    for (int y = 0; y < ZX_HEIGHT; y++) {
        const uint8_t *line = screen + (y / 64 * 64 + y % 8 * 8 + y % 64 / 8) * ZX_COLUMNS;
        for (int x = 0; x < ZX_WIDTH; x++) {
            int attribute = screen[ZX_BITMAP_BYTES + y / 8 * ZX_COLUMNS + x / 8];
            int colour = line[x / 8] << x % 8 & 0x80 ? zx_ink(attribute) : zx_paper(attribute);
            picture->indices[y * ZX_WIDTH + x] =
                (uint8_t)(colour && attribute & ZX_BRIGHT ? colour + 8 : colour);
        }
    }
    image_apply_palette(picture, NULL);
    return picture;
}
