#include "tools/amiga/art.h"

#include "formats/manifest.h"
#include "formats/tiled/tiled.h"
#include "tools/amiga/reduce.h"

#include <string.h>

const Option reading_options[] = {
    {"crop", "AREA", "take only X,Y,WIDTH,HEIGHT of the picture", .recorded = true},
    {"transparent", "KEY",
     "what is clear: an index, a colour as #RRGGBB, or none (default: as the file says)", .recorded = true},
    {"colour0", "RGB", "COLOR00, which clear pixels show, as three hexadecimal digits", .recorded = true},
    {"reduce", NULL, "repaint art that has more than three colours on a line"},
    {0},
};

typedef struct {
    enum {
        KEY_ALPHA,
        KEY_NONE,
        KEY_INDEX,
        KEY_INK
    } kind;
    int value;
} Key;

Reading reading_of(const Settings *settings, const Asset *asset)
{
    const char *priority = recorded_text(settings, asset, "priority");
    return (Reading){recorded_text(settings, asset, "crop"), recorded_text(settings, asset, "transparent"),
                     recorded_text(settings, asset, "colour0"),
                     settings_has(settings, "reduce") || (asset && asset_constant(asset, "reduced", 0)),
                     priority && word_position(priority, "overlay", "|") == 0};
}

static bool parse_hexadecimal(const char *text, size_t digits, int *value)
{
    g_autofree char *number = g_strconcat("$", text, NULL);
    return strlen(text) == digits && parse_number(number, 0, INT_MAX, value);
}

static bool parse_key(const char *text, Key *key, GError **error)
{
    *key = (Key){!text ? KEY_ALPHA : g_str_equal(text, "none") ? KEY_NONE : KEY_INDEX};
    if (key->kind != KEY_INDEX)
        return true;
    int rgb;
    if (parse_hexadecimal(text + (*text == '#'), 6, &rgb)) {
        *key = (Key){KEY_INK, ink_from_colour((Colour)rgb)};
        return true;
    }
    return parse_number(text, 0, MAX_PALETTE - 1, &key->value) ||
           fail_usage(error, "--transparent takes an index, #RRGGBB or none, not '%s'", text);
}

typedef struct {
    Rect crop; // no width if there is none
    Key key;
    int colour0; // or -1
} Choices;

static bool parse_choices(const Reading *reading, Choices *choices, GError **error)
{
    int area[4] = {0};
    if (reading->crop &&
        (parse_numbers(reading->crop, ",", 0, MAX_IMAGE_SIDE, area, 4) != 4 || !area[2] || !area[3]))
        return fail_usage(error, "--crop takes X,Y,WIDTH,HEIGHT, not '%s'", reading->crop);
    *choices = (Choices){{area[0], area[1], area[2], area[3]}, .colour0 = -1};
    if (reading->colour0 &&
        !parse_hexadecimal(reading->colour0 + (*reading->colour0 == '$'), 3, &choices->colour0))
        return fail_usage(error, "--colour0 takes three hexadecimal digits, not '%s'", reading->colour0);
    return parse_key(reading->transparent, &choices->key, error);
}

bool reading_check_options(const Settings *settings, GError **error)
{
    Reading reading = reading_of(settings, NULL);
    Choices choices;
    return parse_choices(&reading, &choices, error);
}

static Image *read_cropped(Job *job, const char *path, Rect crop, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, path, error);
    g_autoptr(Image) whole = file ? picture_or_map_read(job, path, file, error) : NULL;
    if (!whole || crop.width == 0)
        return g_steal_pointer(&whole);
    return image_check_crop(whole, crop, error) ? image_resample(whole, crop, crop.width, crop.height, error)
                                                : NULL;
}

static bool is_see_through(Colour colour)
{
    return colour >> 24 < 128;
}

static bool is_clear(const Image *picture, int pixel, Key key)
{
    Colour colour = picture->pixels[pixel];
    if (key.kind == KEY_INDEX)
        return picture->indices[pixel] == key.value;
    return key.kind != KEY_NONE &&
           (is_see_through(colour) || (key.kind == KEY_INK && ink_from_colour(colour) == key.value));
}

static bool has_transparency(const Image *picture)
{
    Colour all = OPAQUE;
    for (int at = 0; at < picture->width * picture->height; at++)
        all &= picture->pixels[at];
    for (int at = 0; picture->indices && at < picture->palette_size; at++)
        all &= picture->palette[at];
    return all != OPAQUE;
}

// Clear pixels show what an indexed picture stores for them. Under alpha, a true-colour one stores anything.
static Ink colour0_of(const Image *picture, Key key)
{
    if (key.kind == KEY_INK)
        return (Ink)key.value;
    if (key.kind == KEY_INDEX)
        return ink_from_colour(picture->palette[key.value]);
    for (int at = 0; picture->indices && key.kind == KEY_ALPHA && at < picture->palette_size; at++)
        if (is_see_through(picture->palette[at]))
            return ink_from_colour(picture->palette[at]);
    return picture->indices && key.kind == KEY_ALPHA ? ink_from_colour(picture->palette[0]) : 0;
}

static bool fill_inks(Art *art, Key key, bool reduce, GError **error)
{
    const Image *picture = art->picture;
    for (int at = 0; at < art->width * art->height; at++) {
        Colour colour = picture->pixels[at];
        unsigned alpha = colour >> 24;
        if (alpha % 255 && !reduce && key.kind != KEY_NONE) {
            Rect pixel = image_origin_of_pixel(picture, at);
            return fail(
                error,
                "pixel %d,%d is translucent (alpha %u), which a sprite cannot show; --reduce makes such "
                "pixels clear or solid",
                pixel.x, pixel.y, alpha);
        }
        art->inks[at] = is_clear(picture, at, key) ? art->clear : ink_from_colour(colour);
    }
    return true;
}

Art *art_read(Job *job, const char *path, const Reading *reading, GError **error)
{
    Choices choices;
    g_autoptr(Art) art = g_new0(Art, 1);
    if (!parse_choices(reading, &choices, error) ||
        !(art->picture = read_cropped(job, path, choices.crop, error)))
        return NULL;
    const Image *picture = art->picture;
    Key key = choices.key;
    if (key.kind == KEY_INDEX && (!picture->indices || key.value >= picture->palette_size))
        return fail_null(error, "--transparent names index %d, which the picture does not have", key.value);
    bool is_solid = key.kind == KEY_ALPHA && !has_transparency(picture);
    if (is_solid && picture->indices) {
        key = (Key){KEY_INDEX, 0};
        if (reading->overlay)
            job_note(job, "nothing is marked as transparent, so index 0 is; --transparent overrides that");
    }
    art->width = picture->width;
    art->height = picture->height;
    art->clear = (Ink)(INK_CLEAR | (choices.colour0 < 0 ? colour0_of(picture, key) : choices.colour0));
    art->follows_indices = picture->indices != NULL;
    art->inks = g_try_new(Ink, (size_t)art->width * (size_t)art->height);
    if (!art->inks)
        return fail_null(error, "not enough memory for a %dx%d picture", art->width, art->height);
    if (!fill_inks(art, key, reading->reduce, error))
        return NULL;

    // Behind the bitplanes, COLOR00 can stand for a fourth colour of a picture that has no clear pixels.
    bool may_take_colour0 =
        is_solid && !picture->indices && !reading->overlay && !reading->is_foreground && choices.colour0 < 0;
    if (reading->reduce)
        reduce_colours(job, art, may_take_colour0);
    if (may_take_colour0)
        give_a_colour_to_the_background(job, art);
    return g_steal_pointer(&art);
}

void art_free(Art *art)
{
    g_clear_pointer(&art->picture, image_free);
    g_free(art->inks);
    g_free(art);
}

int art_line_inks(const Art *art, int y, Ink *inks, int most)
{
    const Ink *line = art_line(art, y);
    int count = 0;
    for (int x = 0; x < art->width && count < most; x++) {
        if (line[x] & INK_CLEAR || (x && line[x] == line[x - 1]))
            continue;
        int known = 0;
        inks[count] = line[x];
        while (inks[known] != line[x])
            known++;
        count += known == count;
    }
    return count;
}
