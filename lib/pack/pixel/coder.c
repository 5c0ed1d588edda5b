// The stream holds the lowest value of the last range, inverted. So a writer adds bits that are all set, and
// subtracts from them at each miss.
#include "lib/pack/pixel/coder.h"

#include <zlib.h>

enum {
    ROW_BITMAP_BYTES = 8 * PIXEL_COLUMNS
};

static size_t plain_size(const PixelPicture *picture)
{
    size_t cells = (size_t)picture->rows * PIXEL_COLUMNS;
    return picture->is_hires ? 9 * cells : 10 * cells + 1;
}

static void point_into(PixelPicture *picture, uint8_t *bytes)
{
    picture->bitmap = bytes;
    picture->screen = bytes + picture->rows * ROW_BITMAP_BYTES;
    picture->colours = picture->is_hires ? NULL : picture->screen + picture->rows * PIXEL_COLUMNS;
}

bool pixel_picture_of(GBytes *plain, PixelPicture *picture)
{
    size_t size;
    uint8_t *bytes = (uint8_t *)g_bytes_get_data(plain, &size);
    picture->is_hires = size % 2 == 0;
    picture->rows = (int)MIN(size / PIXEL_COLUMNS / (picture->is_hires ? 9 : 10), PIXEL_MAX_ROWS);
    if (picture->rows == 0 || plain_size(picture) != size)
        return false;
    picture->background = picture->is_hires ? PIXEL_NO_BACKGROUND : bytes[size - 1] & 15;
    point_into(picture, bytes);
    return true;
}

static int next_bit(Coder *coder)
{
    size_t at = coder->position++;
    if (coder->written) {
        if (at % 8 == 0)
            g_byte_array_append(coder->written, (const uint8_t[]){UINT8_MAX}, 1);
        return 1;
    }
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(coder->packed, &size);
    return at / 8 < size ? bytes[at / 8] >> (7 - at % 8) & 1 : 1;
}

// From the number that ends with the last bit written.
static void subtract(Coder *coder, int amount)
{
    uint8_t *byte = coder->written->data + coder->written->len;
    for (int borrow = amount << (7 - (coder->position - 1) % 8); borrow; borrow = (borrow + 255) >> 8) {
        borrow -= *--byte;
        *byte = (uint8_t)-borrow;
    }
}

int coder_bits(Coder *coder, int count, int value)
{
    int read = 0;
    for (int at = 0; at < count; at++)
        read = read << 1 | next_bit(coder);
    if (!coder->written)
        return read;
    subtract(coder, read - value);
    return value;
}

void coder_start(Coder *coder)
{
    coder->range = UINT8_MAX;
    coder->value = UINT8_MAX - coder_bits(coder, 8, UINT8_MAX);
}

bool coder_decide(Coder *coder, int split, bool is_hit)
{
    if (!coder->written)
        is_hit = coder->value <= split;
    else if (!is_hit)
        subtract(coder, split + 1);
    coder->range = is_hit ? split : coder->range - split - 1;
    coder->value -= is_hit || coder->written ? 0 : split + 1;
    for (; coder->range < RANGE_HALF; coder->range = 2 * coder->range + 1)
        coder->value = 2 * coder->value + 1 - next_bit(coder);
    return is_hit;
}

static void code_shape(Coder *coder, PixelPicture *picture)
{
    picture->background = coder_bits(coder, 8, picture->background);
    picture->rows = coder_bits(coder, 8, picture->rows);
    picture->is_hires = picture->background == PIXEL_NO_BACKGROUND;
}

bool coder_begin_writing(Coder *coder, GBytes *plain, PixelPicture *picture, GError **error)
{
    if (!pixel_picture_of(plain, picture))
        return fail(error,
                    "the pixel packers take only a C64 bitmap that is 320 pixels wide and at most %d high",
                    8 * PIXEL_MAX_ROWS);
    *coder = (Coder){g_byte_array_new()};
    code_shape(coder, picture);
    return true;
}

bool coder_begin_reading(Coder *coder, GBytes *packed, size_t limit, PixelPicture *picture, GError **error)
{
    *coder = (Coder){.packed = packed};
    *picture = (PixelPicture){0};
    code_shape(coder, picture);
    if ((picture->background > 15 && !picture->is_hires) || picture->rows < 1 ||
        picture->rows > PIXEL_MAX_ROWS)
        return fail(error, "the packed picture is damaged: it does not begin with a background and a height");
    size_t size = plain_size(picture);
    if (size > limit)
        return fail(error, "the packed picture is longer than %zu bytes", limit);
    point_into(picture, g_malloc0(size));
    if (!picture->is_hires)
        picture->bitmap[size - 1] = (uint8_t)picture->background;
    return true;
}

static int check_of(const uint8_t *bytes, size_t size)
{
    return (int)(crc32_z(0, bytes, size) & UINT16_MAX);
}

GBytes *coder_end_writing(Coder *coder)
{
    int check = check_of(coder->written->data, coder->written->len);
    g_byte_array_append(coder->written, (const uint8_t[]){(uint8_t)check, (uint8_t)(check >> 8)},
                        PIXEL_CHECK_BYTES);
    return g_byte_array_free_to_bytes(g_steal_pointer(&coder->written));
}

GBytes *coder_end_reading(Coder *coder, PixelPicture *picture, GError **error)
{
    g_autoptr(GBytes) plain = g_bytes_new_take(picture->bitmap, plain_size(picture));
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(coder->packed, &size);
    size_t end = (coder->position + 7) / 8;
    if (coder->is_damaged || size != end + PIXEL_CHECK_BYTES ||
        (bytes[end] | bytes[end + 1] << 8) != check_of(bytes, end))
        return fail_null(error, "the packed picture is damaged or cut short, or is another packer's");
    return g_steal_pointer(&plain);
}
