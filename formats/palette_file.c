#include "formats/palette_file.h"

#include "formats/bytes.h"
#include "formats/pictures.h"
#include "lib/text.h"
#include "lib/tiles/record_set.h"

#include <string.h>

enum {
    V9938_BYTES = 32,
    ACT_BYTES = 3 * MAX_PALETTE,
    RIFF_HEADER_BYTES = 24,
    MAX_LINE_BYTES = 1000 // normalising takes quadratic time in a run of accents
};

// Three numbers. What follows them is a name or, in a .vpl, a dither digit.
static bool parse_colour(const char *line, guint base, Colour *colour)
{
    *colour = 0xff;
    for (int channel = 0; channel < 3; channel++) {
        char *end;
        guint64 level = g_ascii_strtoull(line, &end, base);
        if (end == line || level > 255 || (*end && *end != '#' && !g_ascii_isspace(*end)))
            return false;
        *colour = *colour << 8 | (Colour)level;
        line = end;
    }
    return true;
}

// Decimal palettes have a title, after which JASC's has its version and its count.
static int read_text(GBytes *file, Colour *colours, GError **error)
{
    g_auto(GStrv) lines = text_lines(file, error);
    if (!lines)
        return 0;
    bool is_decimal = false;
    int count = 0;
    for (int number = 0, to_skip = 0; lines[number]; number++) {
        if (strlen(lines[number]) > MAX_LINE_BYTES && *lines[number] == '#')
            continue;
        if (strlen(lines[number]) > MAX_LINE_BYTES)
            return fail(error, "line %d is longer than the limit of %d bytes", number + 1, MAX_LINE_BYTES);
        g_autofree char *plain = g_utf8_normalize(lines[number], -1, G_NORMALIZE_NFKC); // no-break spaces
        const char *line = g_strstrip(plain);
        int title = count ? -1 : word_position(line, "GIMP Palette|JASC-PAL", "|");
        is_decimal |= title >= 0;
        to_skip = title == 1 ? 3 : to_skip;
        Colour colour = 0;
        bool is_hex = !is_decimal && colour_from_text(line, &colour);
        if (!*line || to_skip-- > 0 || title >= 0 || (strchr("#;", *line) && !is_hex) ||
            (is_decimal && g_ascii_isalpha(*line) && strchr(line, ':')))
            continue;
        if (count == MAX_PALETTE)
            return fail(error, "the palette has more than %d colours", MAX_PALETTE);
        if (!is_hex && !parse_colour(line, is_decimal ? 10 : 16, &colour))
            return fail(error, "line %d is not a colour; %s", number + 1,
                        is_decimal ? "a line holds red, green and blue from 0 to 255"
                                   : "a line holds RRGGBB or RR GG BB in hexadecimal, and a .gpl file begins "
                                     "with GIMP Palette");
        colours[count++] = colour | OPAQUE;
    }
    return count ? count : fail(error, "the palette has no colours");
}

// Its palette, or without one its colours in the order of their first pixels.
static int read_picture(GBytes *file, Colour *colours, GError **error)
{
    g_autoptr(Image) picture = picture_file_read(file, error);
    if (!picture)
        return 0;
    g_autoptr(RecordSet) seen = record_set_new(sizeof(Colour));
    for (int at = 0; !picture->indices && at < picture->width * picture->height && seen->count <= MAX_PALETTE;
         at++)
        if (picture->pixels[at] & OPAQUE)
            record_set_intern(seen, &picture->pixels[at]);
    int count = picture->indices ? picture->palette_size : seen->count;
    if (count == 0 || count > MAX_PALETTE)
        return fail(error, "a picture that serves as a palette needs from 1 to %d colours", MAX_PALETTE);
    for (int at = 0; at < count; at++)
        colours[at] =
            OPAQUE | (picture->indices ? picture->palette[at] : *(const Colour *)record_set_get(seen, at));
    return count;
}

// As the chip takes them: 0RRR0BBB, and then 00000GGG.
static int read_v9938(const uint8_t *bytes, Colour *colours)
{
    for (int at = 0; at < V9938_BYTES / 2; at++, bytes += 2)
        colours[at] = colour_from_rgb((bytes[0] >> 4 & 7U) * 255 / 7, (bytes[1] & 7U) * 255 / 7,
                                      (bytes[0] & 7U) * 255 / 7);
    return V9938_BYTES / 2;
}

// Three bytes a colour, or four in a RIFF file. Photoshop's .act may end with a count. If no byte is over 63,
// they are the VGA's six bits.
static int read_binary(GBytes *file, Colour *colours, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size == V9938_BYTES)
        return read_v9938(bytes, colours);
    bool is_riff =
        size > RIFF_HEADER_BYTES && bytes_start_with(file, "RIFF") && memcmp(bytes + 8, "PAL data", 8) == 0;
    size_t count = is_riff                 ? MIN(read_le(bytes + 22, 2), (size - RIFF_HEADER_BYTES) / 4)
                   : size == ACT_BYTES + 4 ? read_be(bytes + ACT_BYTES, 2)
                   : size % 3              ? 0
                                           : size / 3;
    if (count == 0 || count > MAX_PALETTE)
        return fail(error, "a raw palette has 3 bytes for each of up to %d colours, and this has %zu bytes",
                    MAX_PALETTE, size);
    Colour all = 0;
    for (size_t at = 0; at < count; at++)
        all |= colours[at] = read_be(bytes + (is_riff ? RIFF_HEADER_BYTES + 4 * at : 3 * at), 3);
    for (size_t at = 0; at < count; at++)
        colours[at] =
            OPAQUE | (all & 0xc0c0c0 ? colours[at] : colours[at] << 2 | (colours[at] >> 4 & 0x030303));
    return (int)count;
}

int palette_file_read(GBytes *file, Colour colours[MAX_PALETTE], GError **error)
{
    bool is_whole_table = g_bytes_get_size(file) == ACT_BYTES || g_bytes_get_size(file) == ACT_BYTES + 4;
    if (has_picture_signature(file) || (is_tga_file(file) && !is_whole_table))
        return read_picture(file, colours, error);
    return bytes_are_binary(file) ? read_binary(file, colours, error) : read_text(file, colours, error);
}
