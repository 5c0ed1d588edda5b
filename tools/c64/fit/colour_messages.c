#include "tools/c64/fit/colour_messages.h"

#include "lib/bits.h"

enum {
    COLOURS_LISTED = 40
};

// Marks the pixels of the art's colours in a set, which has a bit for each. Always false.
static bool explain_colours(const Host *host, const Picture *picture, uint64_t colours)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (uint32_t number = 0; host->explain && number < COLOURS_LISTED; number++) {
        g_autoptr(GArray) own = colours >> number & 1 ? art_mark_pixels(picture->art, number, number) : NULL;
        for (guint at = 0; own && at < own->len; at++) {
            Rect mark = image_origin_of(picture->art->picture, g_array_index(own, Rect, at));
            g_array_append_val(marks, mark);
        }
    }
    return host_explain(host, picture->original, marks);
}

uint64_t find_twin_colours(const Art *art)
{
    uint64_t twins = 0;
    for (int at = 0; at < MIN(art->colour_count, COLOURS_LISTED); at++)
        twins |= (uint64_t)(art_find_twin(art, &art->colours[at]) != NULL) << at;
    return twins;
}

bool refuse_colour_count(const Host *host, const Picture *picture, GError **error)
{
    const Art *art = picture->art;
    g_autofree char *list = art_describe_colours(art, COLOURS_LISTED);
    if (art->colour_count <= C64_COLOURS)
        (void)fail(error,
                   "two colours look the same but would become different C64 colours; make them one, or say "
                   "which is which with --palette%s",
                   list);
    else
        (void)fail(
            error,
            "the picture has %s%d colours, and the C64 has 16; give --reduce, or save it without smoothing%s",
            art->overflowed ? "more than " : "", art->colour_count, list);
    return explain_colours(host, picture, find_twin_colours(art) | UINT64_MAX << C64_COLOURS);
}

static const char *palette_name(const PaletteMatch *match)
{
    return match->known ? match->known->name : "the one given";
}

static void describe_use(GString *text, const Art *art, int number)
{
    const ColourUse *use = &art->colours[number];
    Rect first = image_origin_of_pixel(art->picture, use->first_pixel);
    g_string_append_printf(text, "#%06x: %d pixels, the first at %d,%d", colour_rgb(use->colour), use->count,
                           first.x, first.y);
}

static void describe_stray(GString *text, const Art *art, const PaletteMatch *match, int stray)
{
    int nearest = match_nearest_entry(match, match->colours[stray]);
    g_string_append(text, "\n  ");
    describe_use(text, art, stray);
    g_string_append_printf(text, "; the nearest is %d (%s), #%06x", nearest, colour_name(nearest),
                           colour_rgb(match->palette[nearest]));
    for (int at = 0; at < match->count; at++) {
        if (at == stray || match->numbers[at] != nearest)
            continue;
        g_string_append(text, ", which is taken by ");
        describe_use(text, art, at);
    }
    if (match_lost_numbers(match, stray)) {
        g_string_append(text, "; in another palette it is");
        colours_describe(text, match_lost_numbers(match, stray));
    }
}

bool refuse_strays(const Host *host, const Picture *picture, const PaletteMatch *match, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t left = match->strays; left; left &= left - 1)
        describe_stray(list, picture->art, match, lowest_bit(left));
    int count = count_bits(match->strays);
    (void)fail(
        error,
        "%d %s no place in the palette (%s%s); repaint %s%s, or say which colour is which with --palette "
        "FILE.gpl%s%s; --reduce repaints such pixels%s",
        count, count == 1 ? "colour has" : "colours have", match->known ? "at best " : "",
        palette_name(match), count == 1 ? "it" : "them",
        host->explain ? "" : " (--explain OUT.png marks the pixels)",
        picture->art->picture->indices ? " or --palette indices" : "",
        match->known ? "" : ", or leave out --palette", list->str);
    return explain_colours(host, picture, match->strays);
}

void describe_match(const Host *host, const PaletteMatch *match, const PaletteMatch *other)
{
    for (int at = 0; at < other->count; at++) {
        int number = match->numbers[at];
        if (number == other->numbers[at])
            continue;
        host_note(
            host,
            "#%06x is taken as %d (%s), but %s fits about as well and makes it %d (%s); --palette settles it",
            colour_rgb(match->colours[at]), number, colour_name(number), palette_name(other),
            other->numbers[at], colour_name(other->numbers[at]));
        break;
    }
    if (match_is_exact(match)) {
        host_detail(host, "palette: %s", palette_name(match));
        return;
    }
    int worst = match_worst_fit(match);
    int number = match->numbers[worst];
    host_note(host, "palette: %s, but not exactly; the worst fit is #%06x, taken as %d (%s), #%06x",
              palette_name(match), colour_rgb(match->colours[worst]), number, colour_name(number),
              colour_rgb(match->palette[number]));
}
