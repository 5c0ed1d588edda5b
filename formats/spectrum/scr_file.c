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
