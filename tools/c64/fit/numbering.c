#include "tools/c64/fit/numbering.h"

#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "tools/c64/fit/colour_messages.h"
#include "tools/c64/fit/repaint.h"

#include <string.h>

// The colours that the artist had at hand besides: in the file's palette, its border, and the other sections.
static GArray *list_hints(const Picture *picture, const GPtrArray *pictures)
{
    GArray *hints = g_array_new(FALSE, FALSE, sizeof(Colour));
    g_array_append_val(hints, picture->screenshot.border);
    g_array_append_vals(hints, picture->original->palette, (guint)picture->original->palette_size);
    for (guint at = 0; at < pictures->len; at++) {
        const Art *art = ((const Picture *)pictures->pdata[at])->art;
        for (int number = 0; art && number < art->colour_count; number++)
            g_array_append_val(hints, art->colours[number].colour);
    }
    return hints;
}

static bool match_colours(const Host *host, const Picture *picture, const GPtrArray *pictures,
                          const PaletteChoice *palette, PaletteMatch *match, GError **error)
{
    const Art *art = picture->art;
    if (art->colour_count > C64_COLOURS)
        return refuse_colour_count(host, picture, error);
    g_autoptr(GArray) hints = list_hints(picture, pictures);
    PaletteMatch other = {0};
    *match = palette->rule == PALETTE_GIVEN ? palette_match(art, hints, palette->colours)
                                            : palette_identify(art, hints, &other);
    if (!match_is_exact(match) && find_twin_colours(art))
        return refuse_colour_count(host, picture, error);
    if (match->strays)
        return refuse_strays(host, picture, match, error);
    describe_match(host, match, &other);
    return true;
}

// For --reduce: the match of the commonest colours, less those that cannot have a place. If that leaves out
// more than slips, the art was not drawn for the C64, and the match has only the palette that it is to be
// fitted to.
static PaletteMatch match_most_colours(const Host *host, const Picture *picture, const GPtrArray *pictures,
                                       const PaletteChoice *palette)
{
    const Art *art = picture->art;
    ColourUse uses[C64_COLOURS] = {0};
    Art most = {.colours = uses};
    int left_out = art->width * art->height - art->clear_pixels;
    for (int at = 0; at < art->colour_count && most.colour_count < C64_COLOURS; at++) {
        if (art->colour_count > C64_COLOURS && art_find_twin(art, &art->colours[at]))
            continue;
        uses[most.colour_count++] = art->colours[at];
        left_out -= art->colours[at].count;
    }
    g_autoptr(GArray) hints = list_hints(picture, pictures);
    while (!art->overflowed && reduce_is_slight(art, left_out)) {
        PaletteMatch other = {0};
        PaletteMatch match = palette->rule == PALETTE_GIVEN ? palette_match(&most, hints, palette->colours)
                                                            : palette_identify(&most, hints, &other);
        uint32_t unfit = match.strays | (match_is_exact(&match) ? 0 : (uint32_t)find_twin_colours(&most));
        if (!unfit) {
            describe_match(host, &match, &other);
            return match;
        }
        ColourUse *rarest = &uses[highest_bit(unfit)];
        left_out += rarest->count;
        memmove(rarest, rarest + 1, (size_t)(uses + --most.colour_count - rarest) * sizeof *uses);
    }
    PaletteMatch none = {0};
    memcpy(none.palette, palette->colours, sizeof none.palette);
    return none;
}

static bool has_all_colours_of(const Art *art, const Art *other)
{
    int found = 0;
    for (int at = 0; at < art->colour_count; at++)
        for (int number = 0; number < other->colour_count; number++)
            found += art->colours[at].colour == other->colours[number].colour;
    return found == other->colour_count;
}

// Sections may each have a palette of their own. But a few colours are easily mistaken, so a section whose
// colours are all in a more colourful one is numbered as that one is. Returns the picture whose colours are
// to be matched.
static guint find_most_colourful(const GPtrArray *pictures, guint own)
{
    guint best = own;
    const Art *art = ((const Picture *)pictures->pdata[own])->art;
    for (guint at = 0; at < pictures->len; at++) {
        const Art *other = ((const Picture *)pictures->pdata[at])->art;
        if (other && other->colour_count <= C64_COLOURS && other->colour_count > art->colour_count &&
            has_all_colours_of(other, art)) {
            best = at;
            art = other;
        }
    }
    return best;
}

static void take_own_palette(const Image *image, const PaletteChoice *palette, Colour *colours)
{
    for (int colour = 0; colour < C64_COLOURS; colour++)
        colours[colour] = OPAQUE | (colour < image->palette_size ? image->palette : palette->colours)[colour];
}

// Only a sprite's clear pixels stay so, as one more entry.
static int fill_of(const Settings *settings)
{
    return settings->kind == KIND_SPRITES ? NO_COLOUR : settings->reading.transparency.fill;
}

static bool keep_indices(const Image *image, const PaletteChoice *palette, int fill, Image *indexed,
                         GError **error)
{
    if (!image->indices)
        return fail(error, "--palette indices needs an indexed picture, and this one is true colour");
    take_own_palette(image, palette, indexed->palette);
    for (int at = 0; at < image->width * image->height; at++) {
        indexed->indices[at] = image->pixels[at] & OPAQUE ? image->indices[at] : (uint8_t)fill;
        if (!(image->pixels[at] & OPAQUE) || image->indices[at] < C64_COLOURS)
            continue;
        Rect pixel = image_origin_of_pixel(image, at);
        return fail(error,
                    "pixel %d,%d has index %d, and the C64's colours end at 15; leave out --palette indices",
                    pixel.x, pixel.y, image->indices[at]);
    }
    return true;
}

static void apply_match(const Art *art, const PaletteMatch *match, int fill, Image *indexed)
{
    uint8_t numbers[C64_COLOURS];
    for (int at = 0; at < art->colour_count; at++)
        numbers[at] = (uint8_t)match_number(match, art->colours[at].colour);
    memcpy(indexed->palette, match->palette, sizeof match->palette);
    art_translate(art, numbers, (uint8_t)fill, indexed->indices);
}

// A screenshot's border is no part of the bitmap, so it cannot be a stray.
static void number_border(const Host *host, const Settings *settings, const PaletteMatch *match,
                          Picture *picture)
{
    Colour colour = picture->screenshot.border;
    if (!(colour & OPAQUE) || settings->border != NO_BORDER)
        return;
    picture->border = match_number(match, colour);
    if (match_is_exact(match) && match->palette[picture->border] != colour)
        host_note(
            host,
            "the border's #%06x is not in the palette, and is taken as %d (%s); --border overrides that",
            colour_rgb(colour), picture->border, colour_name(picture->border));
}

// Clear pixels are filled first, since the rules count them as any others.
static bool reduce_picture(const Host *host, const Settings *settings, const PaletteChoice *palette,
                           PaletteMatch match, Picture *picture, BorderColours *border, GError **error)
{
    const Image *source = picture->art ? picture->art->picture : picture->indexed;
    bool keeps_indices = !picture->art || (palette->rule == PALETTE_OWN_INDICES && source->indices);
    if (keeps_indices || palette->rule == PALETTE_OWN_INDICES)
        take_own_palette(source, palette, match.palette);
    Image *filled = image_copy(source, error);
    if (!filled)
        return false;
    int fill = fill_of(settings);
    g_autofree int8_t *numbers = g_new(int8_t, (size_t)(filled->width * filled->height));
    for (int at = 0; at < filled->width * filled->height; at++) {
        int own = keeps_indices && source->indices[at] < C64_COLOURS ? source->indices[at] : ENTRY_STRAY;
        for (int known = 0; known < match.count; known++)
            own = match.colours[known] == source->pixels[at] ? match.numbers[known] : own;
        numbers[at] = (int8_t)(source->pixels[at] & OPAQUE ? own : fill);
        filled->pixels[at] =
            source->pixels[at] & OPAQUE || fill == NO_COLOUR ? source->pixels[at] : match.palette[fill];
    }
    image_drop_indices(filled);
    g_autoptr(Image) own = filled;
    Image *repainted =
        repaint_picture(host, settings, &(Unfitted){own, numbers, match.palette}, border, error);
    if (!repainted)
        return false;
    g_clear_pointer(&picture->indexed, image_free);
    picture->indexed = repainted;
    number_border(host, settings, &match, picture);
    return true;
}

static bool number_picture(const Host *host, const Settings *settings, const PaletteChoice *palette,
                           PaletteMatch match, Picture *picture, GError **error)
{
    const Art *art = picture->art;
    int fill = fill_of(settings);
    Image *indexed = picture->indexed = image_new(art->width, art->height, true, error);
    if (!indexed)
        return false;
    indexed->palette_size = MAX(C64_COLOURS, fill + 1);
    indexed->origin = art->picture->origin;
    if (palette->rule != PALETTE_OWN_INDICES)
        apply_match(art, &match, fill, indexed);
    else if (keep_indices(art->picture, palette, fill, indexed, error))
        memcpy(match.palette, indexed->palette, sizeof match.palette);
    else
        return false;
    number_border(host, settings, &match, picture);
    return image_apply_palette(indexed, error);
}

bool pictures_number_colours(const Host *host, const Settings *settings, const PaletteChoice *palette,
                             const GPtrArray *pictures, GError **error)
{
    g_autofree PaletteMatch *matches = g_new0(PaletteMatch, pictures->len);
    for (guint at = 0; palette->rule != PALETTE_OWN_INDICES && at < pictures->len; at++) {
        const Picture *picture = pictures->pdata[at];
        Host about = host_about(host, picture->path);
        if (!picture->art || find_most_colourful(pictures, at) != at)
            continue;
        if (settings->shared.reduces)
            matches[at] = match_most_colours(&about, picture, pictures, palette);
        else if (!match_colours(&about, picture, pictures, palette, &matches[at], error))
            return blame(error, picture->path);
    }
    BorderColours border = {0};
    for (guint at = 0; at < pictures->len; at++) {
        Picture *picture = pictures->pdata[at];
        Host about = host_about(host, picture->path);
        PaletteMatch match = matches[picture->art ? find_most_colourful(pictures, at) : at];
        if (settings->shared.reduces
                ? !reduce_picture(&about, settings, palette, match, picture, &border, error)
                : picture->art && !number_picture(&about, settings, palette, match, picture, error))
            return blame(error, picture->path);
    }
    for (guint at = 0; at < pictures->len; at++)
        g_clear_pointer(&((Picture *)pictures->pdata[at])->art, art_free);
    return true;
}
