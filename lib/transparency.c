#include "lib/transparency.h"

#include "lib/text.h"

#define MAGENTA 0xffff00ffU

static bool parse_colours(const char *text, Key *key)
{
    g_auto(GStrv) words = g_strsplit(text, ",", MAX_KEY_COLOURS);
    for (char **word = words; *word; word++)
        if (!colour_from_text(g_strstrip(*word), &key->colours[key->colour_count++]))
            return false;
    return key->colour_count > 0;
}

bool key_parse(const char *text, Key *key, GError **error)
{
    *key = (Key){KEY_UNSET};
    if (g_ascii_strcasecmp(text, "ignore") == 0)
        key->kind = KEY_IGNORE;
    else if (g_ascii_strcasecmp(text, "alpha") == 0)
        key->kind = KEY_ALPHA;
    else if (parse_colours(text, key))
        key->kind = KEY_COLOUR;
    else if (parse_number(text, 0, MAX_PALETTE - 1, &key->index))
        key->kind = KEY_INDEX;
    return key->kind != KEY_UNSET ||
           fail_usage(error, "takes up to %d of RRGGBB, a palette index, alpha or ignore, not '%s'",
                      MAX_KEY_COLOURS, text);
}

static Colour keyed(const Key *key, Colour colour, int index)
{
    if (key->kind == KEY_IGNORE)
        return colour | OPAQUE;
    bool is_key = key->kind == KEY_INDEX && index == key->index;
    for (int at = 0; key->kind == KEY_COLOUR && at < key->colour_count; at++)
        is_key |= colour == key->colours[at];
    return is_key ? colour_rgb(colour) : colour;
}

bool key_apply(const Key *key, Image *image, const char *option, GError **error)
{
    if (key->kind == KEY_UNSET || key->kind == KEY_ALPHA)
        return true;
    if (key->kind == KEY_INDEX && !image->indices)
        return fail(error, "%s gives a palette index, and the file has no palette; give RRGGBB", option);
    if (key->kind == KEY_INDEX && key->index >= image->palette_size)
        return fail(error, "%s gives index %d, and the file's palette has %d entries", option, key->index,
                    image->palette_size);
    for (int index = 0; index < image->palette_size; index++)
        image->palette[index] = keyed(key, image->palette[index], index);
    for (int at = 0; at < image->width * image->height; at++)
        image->pixels[at] = keyed(key, image->pixels[at], image->indices ? image->indices[at] : 0);
    return true;
}

enum {
    FAINT_ALPHA = 7,
    BOX_SIDE = 4 // a sprite seldom has a square corner this long
};

// Beyond the sheet, all is clear.
static Colour colour_at(const Image *sheet, int x, int y)
{
    return x < 0 || y < 0 || x >= sheet->width || y >= sheet->height ? 0
                                                                     : sheet->pixels[y * sheet->width + x];
}

// Whether a box of magenta has a corner here, with clear pixels along both sides. It lies towards dx, dy.
static bool is_box_corner(const Image *sheet, int x, int y, int dx, int dy)
{
    for (int along = 0; along < BOX_SIDE; along++)
        if (colour_at(sheet, x + along * dx, y - dy) & OPAQUE ||
            colour_at(sheet, x - dx, y + along * dy) & OPAQUE ||
            colour_at(sheet, x + along * dx, y) != MAGENTA || colour_at(sheet, x, y + along * dy) != MAGENTA)
            return false;
    return true;
}

// Where a sheet has clear pixels too, magenta is paint unless it lies as a key would: along more of the
// sheet's rim than they do, or in a box behind other paint, as when only the gaps or some of the frames are
// clear.
static bool guess_magenta(const Host *host, const Image *sheet, Key *key, GError **error)
{
    int clear = 0;
    int magenta = 0;
    int lead_on_rim = 0; // of magenta over clear
    bool has_box = false;
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            Colour colour = sheet->pixels[y * sheet->width + x];
            bool is_clear = !(colour & OPAQUE);
            clear += is_clear;
            magenta += colour == MAGENTA;
            if (x == 0 || y == 0 || x == sheet->width - 1 || y == sheet->height - 1)
                lead_on_rim += (colour == MAGENTA) - is_clear;
            for (int corner = 0; colour == MAGENTA && !has_box && corner < 4; corner++)
                has_box = is_box_corner(sheet, x, y, corner & 1 ? -1 : 1, corner & 2 ? -1 : 1);
        }
    }
    bool has_other_paint = clear + magenta < sheet->width * sheet->height;
    if (clear && (lead_on_rim > 0 || (has_box && has_other_paint)))
        return fail(error,
                    "%d %s transparent, yet magenta (ff00ff) surrounds sprites, as a key would; "
                    "--transparent ff00ff makes it clear too, and --transparent alpha keeps it as paint",
                    clear, clear == 1 ? "pixel is" : "pixels are");
    if (magenta && !clear) {
        *key = (Key){KEY_COLOUR, .colour_count = 1, .colours = {MAGENTA}};
        host_note(host, "no pixel is transparent, so magenta (ff00ff) is taken as clear");
    }
    return true;
}

static void snap_colours(Colour *colours, int count, unsigned levels)
{
    for (Colour *colour = colours; colour < colours + count; colour++)
        *colour = *colour >> 24 <= levels         ? colour_rgb(*colour)
                  : *colour >> 24 >= 255 - levels ? *colour | OPAQUE
                                                  : *colour;
}

void image_snap_alpha(Image *picture)
{
    snap_colours(picture->pixels, picture->width * picture->height, FAINT_ALPHA);
    snap_colours(picture->palette, picture->palette_size, FAINT_ALPHA);
}

void image_round_alpha(Image *picture)
{
    snap_colours(picture->pixels, picture->width * picture->height, 127);
    snap_colours(picture->palette, picture->palette_size, 127);
}

bool image_has_transparency(const Image *picture)
{
    Colour all = OPAQUE;
    for (int at = 0; at < picture->width * picture->height; at++)
        all &= picture->pixels[at];
    for (int at = 0; picture->indices && at < picture->palette_size; at++)
        all &= picture->palette[at];
    return all != OPAQUE;
}

bool key_guess(const Host *host, KeyGuess guess, const Image *picture, Key *key, GError **error)
{
    if (key->kind != KEY_UNSET)
        return true;
    if (guess == GUESS_INDEX_0 && picture->indices && !image_has_transparency(picture))
        *key = (Key){KEY_INDEX};
    return guess != GUESS_MAGENTA || guess_magenta(host, picture, key, error);
}
