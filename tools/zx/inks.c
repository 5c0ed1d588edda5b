#include "tools/zx/inks.h"

#include "formats/explanation.h"
#include "lib/palette.h"

enum {
    MAX_LISTED_COLOURS = 6,
    MAX_MARKS = 10000,
    MID_GREY = 128 * 1000
};

static int brightness(Colour colour)
{
    return 299 * colour_channel(colour, 0) + 587 * colour_channel(colour, 1) +
           114 * colour_channel(colour, 2);
}

static bool is_clear(Colour colour, int key)
{
    return !(colour & OPAQUE) || (int)colour_rgb(colour) == key;
}

static void describe_colours(GString *text, const Image *art, const Census *census)
{
    g_string_printf(text, "a layer has two colours, ink and paper, and this has %s%d:",
                    census->overflowed ? "more than " : "", census->count);
    for (int at = 0; at < MIN(census->count, MAX_LISTED_COLOURS); at++) {
        const ColourUse *use = &census->uses[at];
        const ColourUse *twin = census_find_twin(census, use);
        Rect pixel = image_origin_of_pixel(art, use->first_pixel);
        g_string_append_printf(text, "\n  #%06x in %d pixels, the first at %d,%d", colour_rgb(use->colour),
                               use->count, pixel.x, pixel.y);
        if (twin)
            g_string_append_printf(text, ", nearly the same as #%06x", colour_rgb(twin->colour));
    }
    g_string_append(text, "\n  reduce it to two; --transparent names a colour that is see-through");
}

// `strays` are the pixels that are neither clear nor of the two commonest colours.
static void refuse(Job *job, const Image *art, const Census *census, const GArray *strays, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    Rect first = image_origin_of(art, g_array_index(strays, Rect, 0));
    if (census->count > 2)
        describe_colours(text, art, census);
    else
        g_string_printf(text,
                        "pixel %d,%d is partly transparent; a pixel must be clear or opaque, so turn off "
                        "anti-aliasing and layer opacity",
                        first.x, first.y);
    (void)fail(error, "%s", text->str);
    explanation_refuse(job, art, strays, error);
}

uint8_t *inks_read(Job *job, const Image *art, int key, GError **error)
{
    Census census;
    census_take(&census, art);
    int kept = 0;
    for (int at = 0; at < census.count; at++)
        if (!is_clear(census.uses[at].colour, key))
            census.uses[kept++] = census.uses[at];
    census.count = kept;
    // A missing colour is 0, which no opaque pixel equals.
    Colour first = kept > 0 ? census.uses[0].colour : 0;
    Colour second = kept > 1 ? census.uses[1].colour : 0;
    bool first_is_ink = brightness(first) < (second ? brightness(second) : MID_GREY);

    g_autofree uint8_t *codes = g_malloc_n((size_t)art->width, (size_t)art->height);
    g_autoptr(GArray) strays = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int at = 0; at < art->width * art->height && strays->len < MAX_MARKS; at++) {
        Colour colour = art->pixels[at];
        if (is_clear(colour, key))
            codes[at] = CODE_CLEAR;
        else if (colour == first || colour == second)
            codes[at] = (colour == first) == first_is_ink ? INK : PAPER;
        else
            g_array_append_vals(strays, &(Rect){at % art->width, at / art->width, 1, 1}, 1);
    }
    if (strays->len) {
        refuse(job, art, &census, strays, error);
        return NULL;
    }
    for (int at = 0; at < kept; at++) {
        unsigned rgb = colour_rgb(census.uses[at].colour);
        if (rgb != 0 && rgb != 0xffffff)
            job_note(job, "#%06x is taken as %s", rgb, (at == 0) == first_is_ink ? "ink" : "paper");
    }
    return g_steal_pointer(&codes);
}
