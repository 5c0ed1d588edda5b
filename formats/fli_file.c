// The files are images of memory. The places are as CommodoreC64-Delphi (github.com/monstergdc) has them.
#include "formats/fli_file.h"

#include "formats/bytes.h"

enum {
    START = 0x3b00,
    BACKGROUNDS = 0x3b06, // FLI Designer's files begin after them
    COLOUR = 0x3c00,
    SCREENS = 0x4000,
    SCREEN_STEP = 0x400,
    BITMAP = 0x6000,
    END = BITMAP + C64_BITMAP_BYTES,
    PADDED_END = 0x8000
};

bool is_fli_file(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    size_t address = size > 2 ? read_le(bytes, 2) : 0;
    return (address == START || address == COLOUR) && address + size - 2 >= END &&
           address + size - 2 <= PADDED_END;
}

Image *fli_file_read(GBytes *file, GError **error)
{
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    int first = (int)read_le(bytes, 2) - 2;
    Image *picture = c64_picture_new(C64_WIDTH, C64_HEIGHT, c64_usual_palette, error);
    for (int at = 0; picture && at < C64_WIDTH * C64_HEIGHT; at++) {
        int x = at % C64_WIDTH;
        int y = at / C64_WIDTH;
        int cell = y / 8 * C64_SCREEN_COLUMNS + x / 8;
        int screen = bytes[SCREENS - first + y % 8 * SCREEN_STEP + cell];
        const int colours[] = {first < BACKGROUNDS ? bytes[BACKGROUNDS - first + y] : 0, screen >> 4, screen,
                               bytes[COLOUR - first + cell]};
        int pair =
            x / 8 < FLI_BUG_COLUMNS ? 0 : bytes[BITMAP - first + 8 * cell + y % 8] >> (6 - x % 8 / 2 * 2) & 3;
        picture->indices[at] = colours[pair] & 15;
    }
    if (picture)
        image_apply_palette(picture, NULL);
    return picture;
}

GBytes *fli_file_write(const FliBitmap *bitmap)
{
    uint8_t *memory = g_malloc0(END - START);
    memcpy(memory + BACKGROUNDS - START, bitmap->backgrounds, sizeof bitmap->backgrounds);
    memcpy(memory + COLOUR - START, bitmap->colour, sizeof bitmap->colour);
    for (int line = 0; line < FLI_SCREENS; line++)
        memcpy(memory + SCREENS - START + line * SCREEN_STEP, bitmap->screens[line], sizeof *bitmap->screens);
    memcpy(memory + BITMAP - START, bitmap->bitmap, sizeof bitmap->bitmap);
    g_autoptr(GBytes) body = g_bytes_new_take(memory, END - START);
    return c64_with_load_address(START, body);
}
