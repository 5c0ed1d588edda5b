#include "tools/amiga/art.h"

#include "formats/manifest.h"
#include "formats/tiled/tiled.h"
#include "lib/transparency.h"
#include "tools/amiga/reduce.h"

#include <string.h>

const Option reading_options[] = {
    {"crop", "AREA", "take only X,Y,WIDTH,HEIGHT of the picture", .recorded = true},
    KEY_OPTION,
    {"colour0", "RGB", "COLOR00, which clear pixels show, as three hexadecimal digits", .recorded = true},
    {"reduce", NULL, "repaint art that has more than three colours on a line"},
    {0},
};

Reading reading_of(const Settings *settings, const Asset *asset)
{
    const char *priority = recorded_text(settings, asset, "priority");
    return (Reading){recorded_text(settings, asset, "crop"), recorded_text(settings, asset, "transparent"),
                     recorded_text(settings, asset, "colour0"),
                     settings_has(settings, "reduce") || (asset && asset_constant(asset, "reduced", 0)),
                     priority && word_position(priority, "overlay", "|") == 0};
}

static bool parse_ink(const char *text, int *ink)
{
    const char *digits = text + (*text == '$');
    g_autofree char *number = g_strconcat("$", digits, NULL);
    return strlen(digits) == 3 && parse_number(number, 0, INKS - 1, ink);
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
    if (reading->colour0 && !parse_ink(reading->colour0, &choices->colour0))
        return fail_usage(error, "--colour0 takes three hexadecimal digits, not '%s'", reading->colour0);
    return key_parse(reading->transparent, &choices->key, error);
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
    if (key.kind == KEY_COLOUR || key.kind == KEY_INDEX)
        return ink_from_colour(key.kind == KEY_INDEX ? picture->palette[key.index] : key.colour);
    for (int at = 0; at < picture->palette_size; at++)
        if (is_see_through(picture->palette[at]))
            return ink_from_colour(picture->palette[at]);
    return picture->indices ? ink_from_colour(picture->palette[0]) : 0;
}

static bool fill_inks(Art *art, bool reduce, GError **error)
{
    const Image *picture = art->picture;
    for (int at = 0; at < art->width * art->height; at++) {
        Colour colour = picture->pixels[at];
        unsigned alpha = colour >> 24;
        if (alpha % 255 && !reduce) {
            Rect pixel = image_origin_of_pixel(picture, at);
            return fail(
                error,
                "pixel %d,%d is translucent (alpha %u), which a sprite cannot show; --reduce makes such "
                "pixels clear or solid",
                pixel.x, pixel.y, alpha);
        }
        art->inks[at] = is_see_through(colour) ? art->clear : ink_from_colour(colour);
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
    bool is_solid = key.kind == KEY_UNSET && !has_transparency(picture);
    if (is_solid && picture->indices) {
        key = (Key){KEY_INDEX};
        if (reading->overlay)
            job_note(job, "nothing is marked as transparent, so index 0 is; --transparent overrides that");
    }
    if (!key_apply(key, art->picture, error))
        return NULL;
    art->width = picture->width;
    art->height = picture->height;
    art->clear = (Ink)(INK_CLEAR | (choices.colour0 < 0 ? colour0_of(picture, key) : choices.colour0));
    art->follows_indices = picture->indices != NULL;
    art->inks = g_try_new(Ink, (size_t)art->width * (size_t)art->height);
    if (!art->inks)
        return fail_null(error, "not enough memory for a %dx%d picture", art->width, art->height);
    if (!fill_inks(art, reading->reduce, error))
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
