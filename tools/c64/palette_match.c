// Deciding which VIC-II colour each of a picture's colours is.
#include "tools/c64/palettes.h"

#include <string.h>

enum {
    COLOURS_LISTED = 40,
    MAX_MARKS = 100000
};

typedef struct {
    const char *name;
    Colour palette[C64_COLOURS];
    uint8_t entries[C64_COLOURS]; // for each colour of the census
    int64_t distance;
} Match;

static void mark_pixels(const Image *image, Colour colour, GArray *marks)
{
    for (int at = 0; at < image->width * image->height; at++) {
        if (image->pixels[at] != colour || marks->len == MAX_MARKS)
            continue;
        Rect pixel = image_origin_of_pixel(image, at);
        g_array_append_val(marks, pixel);
    }
}

static bool refuse_colours(const Image *image, const Census *census, GArray *marks, GError **error)
{
    g_autofree char *list = census_describe(census, image, COLOURS_LISTED);
    for (int at = 0; at < MIN(census->count, COLOURS_LISTED); at++)
        if (at >= C64_COLOURS || census_find_twin(census, &census->uses[at]))
            mark_pixels(image, census->uses[at].colour, marks);
    if (census->count <= C64_COLOURS)
        return fail(error,
                    "two colours look the same but would become different C64 colours; make them one, or say "
                    "which is which with --palette%s",
                    list);
    return fail(
        error,
        "the picture has %s%d colours, and the C64 has 16; reduce them, or save it without smoothing%s",
        census->overflowed ? "more than " : "", census->count, list);
}

static void match_against(Match *match, const Census *census)
{
    Colour colours[C64_COLOURS];
    for (int at = 0; at < census->count; at++)
        colours[at] = census->uses[at].colour;
    match->distance = palette_assign(colours, census->count, match->palette, C64_COLOURS, match->entries);
}

static GArray *match_all_known(const Census *census)
{
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (const KnownPalette *known = known_palettes; known->name; known++) {
        Match match = {.name = known->name};
        for (int colour = 0; colour < C64_COLOURS; colour++)
            match.palette[colour] = OPAQUE | known->rgb[colour];
        match_against(&match, census);
        g_array_append_val(matches, match);
    }
    return matches;
}

static bool agree(const Match *a, const Match *b, const Census *census)
{
    return memcmp(a->entries, b->entries, (size_t)census->count) == 0;
}

// Tells equally near palettes apart: by the file's unused colours first, then by how many palettes agree.
static int support_for(const Match *match, const GArray *matches, const Census *census, const Image *image)
{
    int support = 0;
    for (int colour = 0; colour < C64_COLOURS; colour++) {
        bool listed = false;
        for (int at = 0; at < image->palette_size; at++)
            listed |= image->palette[at] == match->palette[colour];
        support += listed ? (int)matches->len : 0;
    }
    for (guint at = 0; at < matches->len; at++)
        support += agree(match, &g_array_index(matches, Match, at), census);
    return support;
}

static void note_rival(Job *job, const Match *best, const GArray *matches, const Census *census)
{
    for (guint at = 0; at < matches->len; at++) {
        const Match *rival = &g_array_index(matches, Match, at);
        if (rival->distance > best->distance + best->distance / 2 || agree(best, rival, census))
            continue;
        int use = 0;
        while (best->entries[use] == rival->entries[use])
            use++;
        job_note(
            job,
            "#%06x is taken as %d (%s), but %s fits about as well and makes it %d (%s); --palette settles it",
            colour_rgb(census->uses[use].colour), best->entries[use], colour_name(best->entries[use]),
            rival->name, rival->entries[use], colour_name(rival->entries[use]));
        return;
    }
}

static Match identify(Job *job, const Census *census, const Image *image)
{
    g_autoptr(GArray) matches = match_all_known(census);
    const Match *best = &g_array_index(matches, Match, 0);
    for (guint at = 1; at < matches->len; at++) {
        const Match *match = &g_array_index(matches, Match, at);
        if (match->distance < best->distance ||
            (match->distance == best->distance &&
             support_for(match, matches, census, image) > support_for(best, matches, census, image)))
            best = match;
    }
    note_rival(job, best, matches, census);
    return *best;
}

// The colour that lies farthest from its entry, or -1 if all are exact.
static int worst_fit(const Match *match, const Census *census)
{
    int worst = -1;
    int worst_distance = -1;
    for (int at = 0; at < census->count; at++) {
        Colour entry = match->palette[match->entries[at]];
        if (entry != census->uses[at].colour &&
            colour_distance(entry, census->uses[at].colour) > worst_distance) {
            worst = at;
            worst_distance = colour_distance(entry, census->uses[at].colour);
        }
    }
    return worst;
}

static bool match_colours(Job *job, const Image *image, const PaletteChoice *palette, Image *indexed,
                          GArray *marks, GError **error)
{
    Census census;
    census_take(&census, image);
    if (census.count > C64_COLOURS)
        return refuse_colours(image, &census, marks, error);
    Match match = {.name = "the one given"};
    memcpy(match.palette, palette->colours, sizeof match.palette);
    if (palette->rule == PALETTE_GIVEN)
        match_against(&match, &census);
    else
        match = identify(job, &census, image);

    int worst = worst_fit(&match, &census);
    for (int at = 0; worst >= 0 && at < census.count; at++)
        if (census_find_twin(&census, &census.uses[at]))
            return refuse_colours(image, &census, marks, error);
    if (worst >= 0)
        job_note(job, "palette: %s, but not exactly; the worst fit is #%06x, taken as %d (%s), #%06x",
                 match.name, colour_rgb(census.uses[worst].colour), match.entries[worst],
                 colour_name(match.entries[worst]), colour_rgb(match.palette[match.entries[worst]]));
    else if (palette->rule == PALETTE_IDENTIFY)
        job_note(job, "palette: %s", match.name);

    memcpy(indexed->palette, match.palette, sizeof match.palette);
    for (int at = 0; at < image->width * image->height; at++) {
        int use = 0;
        while (use < census.count && census.uses[use].colour != image->pixels[at])
            use++;
        indexed->indices[at] = use < census.count ? match.entries[use] : (uint8_t)palette->transparent;
    }
    return true;
}

static bool keep_indices(const Image *image, const PaletteChoice *palette, Image *indexed, GError **error)
{
    if (!image->indices)
        return fail(error, "--palette indices needs an indexed picture, and this one is true colour");
    for (int colour = 0; colour < C64_COLOURS; colour++)
        indexed->palette[colour] =
            OPAQUE | (colour < image->palette_size ? image->palette : palette->colours)[colour];
    for (int at = 0; at < image->width * image->height; at++) {
        indexed->indices[at] =
            image->pixels[at] & OPAQUE ? image->indices[at] : (uint8_t)palette->transparent;
        if (indexed->indices[at] < C64_COLOURS)
            continue;
        Rect pixel = image_origin_of_pixel(image, at);
        return fail(error,
                    "pixel %d,%d has index %d, and the C64's colours end at 15; leave out --palette indices",
                    pixel.x, pixel.y, image->indices[at]);
    }
    return true;
}

Image *palette_apply(Job *job, const Image *image, const PaletteChoice *palette, GArray *marks,
                     GError **error)
{
    g_autoptr(Image) indexed = image_new(image->width, image->height, true, error);
    if (!indexed)
        return NULL;
    indexed->palette_size = C64_COLOURS;
    indexed->origin = image->origin;
    bool matched = palette->rule == PALETTE_OWN_INDICES
                       ? keep_indices(image, palette, indexed, error)
                       : match_colours(job, image, palette, indexed, marks, error);
    return matched && image_apply_palette(indexed, error) ? g_steal_pointer(&indexed) : NULL;
}
