#include "tools/amiga/encode/foreground.h"

#include "formats/bytes.h"

typedef struct {
    Ink colours[COLOUR_REGISTERS];
    int values; // that the planes can hold. With six, those from 32 are the first 32 at half brightness
} ColourRegisters;

// COLOR00 is what clear pixels show, and the sprites have three of each four registers from 16.
static bool is_free(int number)
{
    return number > 0 && (number < sprite_colour(0, 0) || number % 4 == 0);
}

static Ink shown_by(const ColourRegisters *registers, int value)
{
    Ink ink = registers->colours[value % COLOUR_REGISTERS];
    return value < COLOUR_REGISTERS ? ink : ink >> 1 & 0x777;
}

// An indexed picture keeps its indices if the planes can show them all in their own colours.
static bool keep_indices(ColourRegisters *registers, const InkPicture *picture, uint8_t *values)
{
    const Image *source = picture->source;
    ColourRegisters candidate = *registers;
    for (int number = 0; number < MIN(source->palette_size, COLOUR_REGISTERS); number++)
        if (is_free(number))
            candidate.colours[number] = ink_from_colour(source->palette[number]);
    for (int at = 0; at < picture->width * picture->height; at++) {
        int index = source->indices[at];
        values[at] = picture->inks[at] & INK_CLEAR ? 0 : (uint8_t)index;
        if (!(picture->inks[at] & INK_CLEAR) &&
            (index == 0 || index >= candidate.values ||
             (index != COLOUR_REGISTERS && !is_free(index % COLOUR_REGISTERS)) ||
             shown_by(&candidate, index) != picture->inks[at]))
            return false;
    }
    *registers = candidate;
    return true;
}

static bool assign_registers(ColourRegisters *registers, const InkPicture *picture, uint8_t *values,
                             GError **error)
{
    uint8_t value_of[INKS] = {0};
    int number = 0;
    int count = 0;
    for (int at = 0; at < picture->width * picture->height; at++) {
        Ink ink = picture->inks[at];
        if (!(ink & INK_CLEAR) && !value_of[ink]) {
            do
                number++;
            while (!is_free(number));
            Rect pixel = image_origin_of_pixel(picture->source, at);
            if (number >= MIN(registers->values, COLOUR_REGISTERS))
                return fail(
                    error,
                    "it has more than the %d colours that the planes and the sprites leave, such as $%03X "
                    "at %d,%d; repaint it, change --planes, or give --reduce",
                    count, ink, pixel.x, pixel.y);
            registers->colours[number] = ink;
            value_of[ink] = (uint8_t)number;
            count++;
        }
        values[at] = ink & INK_CLEAR ? 0 : value_of[ink];
    }
    return true;
}

// The picture's corner goes to the window's. Planes follow one another.
static GBytes *make_planes(const ScreenSetup *setup, const InkPicture *picture, const uint8_t *values)
{
    Rect window = setup->window;
    int row_bytes = fetched_bytes(setup->fetch_start, setup->fetch_stop);
    int plane_bytes = row_bytes * window.height;
    uint8_t *planes = g_malloc0_n((size_t)setup->planes, (size_t)plane_bytes);
    for (int y = 0; y < MIN(picture->height, window.height); y++) {
        for (int x = 0; x < MIN(picture->width, window.width); x++) {
            int bit = window.x - first_fetched_x(setup->fetch_start) + x;
            for (int plane = 0; plane < setup->planes; plane++)
                if (values[y * picture->width + x] >> plane & 1)
                    planes[plane * plane_bytes + y * row_bytes + bit / 8] |= (uint8_t)(128 >> bit % 8);
        }
    }
    return g_bytes_new_take(planes, (size_t)setup->planes * (size_t)plane_bytes);
}

// What the planes hold for each pixel.
static uint8_t *find_values(const InkPicture *picture, ColourRegisters *registers, GError **error)
{
    g_autofree uint8_t *values = g_malloc0_n((size_t)picture->width, (size_t)picture->height);
    return (picture->follows_indices && keep_indices(registers, picture, values)) ||
                   assign_registers(registers, picture, values, error)
               ? g_steal_pointer(&values)
               : NULL;
}

bool foreground_has_room(const InkPicture *foreground, int planes)
{
    g_autofree uint8_t *values = find_values(foreground, &(ColourRegisters){.values = 1 << planes}, NULL);
    return values != NULL;
}

bool foreground_add_buffers(Asset *asset, const InkPicture *foreground, const ScreenSetup *setup,
                            Ink background, const SpriteLayer *layer, GError **error)
{
    ColourRegisters registers = {.colours = {background % INKS}, .values = 1 << setup->planes};
    for (int pair = 0; pair < CHANNELS / 2; pair++)
        for (int code = 1; code < 4; code++)
            registers.colours[sprite_colour(pair, code)] = layer->colours[0][code];

    g_autofree uint8_t *values = foreground ? find_values(foreground, &registers, error) : NULL;
    if (foreground && !values)
        return false;
    g_autoptr(GBytes) planes = foreground ? make_planes(setup, foreground, values) : NULL;
    GByteArray *words = g_byte_array_new();
    for (int number = 0; number < COLOUR_REGISTERS; number++)
        append_be(words, 2, registers.colours[number]);
    g_autoptr(GBytes) palette = g_byte_array_free_to_bytes(words);
    return asset_add_raw(asset, "palette", palette, error) &&
           (!planes || asset_add_raw(asset, "foreground", planes, error));
}
