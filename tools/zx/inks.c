#include "tools/zx/inks.h"

#include "formats/explanation.h"
#include "lib/palette.h"

enum {
    MAX_LISTED_COLOURS = 6,
    MAX_MARKS = 10000,
    MID_GREY = 128 * 1000
};

// `strays` are the pixels that are neither clear nor of the two commonest colours.
static void refuse(Job *job, const Image *art, const Census *census, const GArray *strays, GError **error)
{
    Rect first = image_origin_of(art, g_array_index(strays, Rect, 0));
    g_autofree char *list = census_describe(census, art, MAX_LISTED_COLOURS);
    if (census->count > 2)
        (void)fail(error,
                   "a layer has two colours, ink and paper, and this has %s%d:%s\n  reduce it to two; "
                   "--transparent names a colour that is see-through",
                   census->overflowed ? "more than " : "", census->count, list);
    else
        (void)fail(error,
                   "pixel %d,%d is partly transparent; a pixel must be clear or opaque, so turn off "
                   "anti-aliasing and layer opacity",
                   first.x, first.y);
    explanation_refuse(job, art, strays, error);
}

uint8_t *inks_read(Job *job, const Image *art, GError **error)
{
    Census census;
    census_take(&census, art);
    // A missing colour is 0, which no opaque pixel equals.
    Colour first = census.count > 0 ? census.uses[0].colour : 0;
    Colour second = census.count > 1 ? census.uses[1].colour : 0;
    bool first_is_ink = colour_brightness(first) < (second ? colour_brightness(second) : MID_GREY);

    g_autofree uint8_t *codes = g_malloc_n((size_t)art->width, (size_t)art->height);
    g_autoptr(GArray) strays = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int at = 0; at < art->width * art->height && strays->len < MAX_MARKS; at++) {
        Colour colour = art->pixels[at];
        if (!(colour & OPAQUE))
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
    for (int at = 0; at < census.count; at++) {
        unsigned rgb = colour_rgb(census.uses[at].colour);
        if (rgb != 0 && rgb != 0xffffff)
            job_note(job, "#%06x is taken as %s", rgb, (at == 0) == first_is_ink ? "ink" : "paper");
    }
    return g_steal_pointer(&codes);
}
