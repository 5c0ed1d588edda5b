#include "lib/art.h"

#include "lib/tiles/record_set.h"

#include <stdlib.h>

enum {
    TWIN_LEVELS = 6, // of 255, in each channel
    RECENT_BITS = 8,
    MAX_MARKS = 100000
};

void art_free(Art *art)
{
    image_free(art->picture);
    g_free(art->numbers);
    g_free(art->colours);
    g_free(art);
}

// Numbers the colours in the order of their first pixels. A small cache answers for nearly every pixel.
static GArray *number_colours(Art *art, int most)
{
    struct {
        Colour colour;
        int number;
    } recent[1 << RECENT_BITS] = {0};
    g_autoptr(RecordSet) seen = record_set_new(sizeof(Colour));
    GArray *uses = g_array_sized_new(FALSE, FALSE, sizeof(ColourUse), 1);
    for (int at = 0; at < art->width * art->height; at++) {
        Colour colour = art->picture->pixels[at];
        if (colour < OPAQUE) {
            bool is_clear = !(colour & OPAQUE);
            art->numbers[at] = is_clear ? ART_CLEAR : ART_TRANSLUCENT;
            art->clear_pixels += is_clear;
            art->first_translucent = !is_clear && art->first_translucent < 0 ? at : art->first_translucent;
            continue;
        }
        uint32_t slot = colour * 0x9e3779b1U >> (32 - RECENT_BITS);
        if (recent[slot].colour != colour) {
            int number =
                seen->count < most ? record_set_intern(seen, &colour) : record_set_find(seen, &colour);
            art->overflowed |= number < 0;
            if (number < 0) {
                art->numbers[at] = (uint32_t)most - 1;
                continue;
            }
            if (number == (int)uses->len)
                g_array_append_vals(uses, &(ColourUse){colour, 0, at}, 1);
            recent[slot].colour = colour;
            recent[slot].number = number;
        }
        art->numbers[at] = (uint32_t)recent[slot].number;
        g_array_index(uses, ColourUse, recent[slot].number).count++;
    }
    return uses;
}

static int commonest_first(const void *left, const void *right)
{
    const ColourUse *a = left;
    const ColourUse *b = right;
    return a->count != b->count ? b->count - a->count : a->first_pixel - b->first_pixel;
}

static bool index_colours(Art *art, int most, GError **error)
{
    art->numbers = g_try_new0(uint32_t, (size_t)art->width * (size_t)art->height);
    if (!art->numbers)
        return fail_memory(error, "for a %dx%d picture", art->width, art->height);
    g_autoptr(GArray) uses = number_colours(art, most);
    g_array_sort(uses, commonest_first);
    art->colour_count = (int)uses->len;
    art->colours = g_array_steal(uses, NULL);
    g_autofree uint32_t *renumbered = g_new0(uint32_t, (size_t)art->colour_count + 1);
    for (int number = 0; number < art->colour_count; number++)
        renumbered[art->numbers[art->colours[number].first_pixel]] = (uint32_t)number;
    for (int at = 0; at < art->width * art->height; at++)
        if (art->numbers[at] < ART_TRANSLUCENT)
            art->numbers[at] = renumbered[art->numbers[at]];
    return true;
}

static const char *prefix_of(const Import *import)
{
    return import->option_prefix ? import->option_prefix : "";
}

bool import_trim(const Import *import, Image **picture, GError **error)
{
    image_snap_alpha(*picture);
    // To the scaling all clear pixels look alike, so their colours must be shown before it.
    if (import->key.kind == KEY_IGNORE)
        key_apply(&import->key, *picture, NULL, NULL);
    return geometry_trim(&import->geometry, prefix_of(import), picture, error);
}

bool import_finish(const Import *import, const Key *key, Image **picture, GError **error)
{
    g_autofree char *key_option = g_strconcat("--", prefix_of(import), "transparent", NULL);
    if (!key_apply(key, *picture, key_option, error) || !geometry_resize(&import->geometry, picture, error))
        return false;
    if (import->rounds_alpha)
        image_round_alpha(*picture);
    return geometry_place(&import->geometry, import->backdrop, picture, error);
}

Art *art_new(const Host *host, Image *picture, const Import *import, GError **error)
{
    g_autoptr(Art) art = g_new(Art, 1);
    *art = (Art){picture, import->key, .first_translucent = -1};
    if (!import_trim(import, &art->picture, error))
        return NULL;
    art->file_has_transparency = image_has_transparency(art->picture);
    if (!key_guess(host, import->guess, art->picture, &art->key, error) ||
        !import_finish(import, &art->key, &art->picture, error))
        return NULL;
    art->width = art->picture->width;
    art->height = art->picture->height;
    return index_colours(art, import->has_many_colours ? INT_MAX : MAX_PALETTE, error) ? g_steal_pointer(&art)
                                                                                       : NULL;
}

bool art_repaint(Art **art, Image *picture, GError **error)
{
    Art *repainted = picture ? art_new(NULL, picture, &(Import){.has_many_colours = true}, error) : NULL;
    if (!repainted)
        return false;
    repainted->key = (*art)->key;
    repainted->file_has_transparency = (*art)->file_has_transparency;
    art_free(*art);
    *art = repainted;
    return true;
}

void art_translate(const Art *art, const uint8_t *code_of, uint8_t clear, uint8_t *codes)
{
    for (int at = 0; at < art->width * art->height; at++)
        codes[at] = art->numbers[at] < ART_TRANSLUCENT ? code_of[art->numbers[at]] : clear;
}

GArray *art_mark_pixels(const Art *art, uint32_t first, uint32_t last)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int at = 0; at < art->width * art->height && marks->len < MAX_MARKS; at++)
        if (art->numbers[at] >= first && art->numbers[at] <= last)
            g_array_append_vals(marks, &(Rect){at % art->width, at / art->width, 1, 1}, 1);
    return marks;
}

const ColourUse *art_find_twin(const Art *art, const ColourUse *use)
{
    for (const ColourUse *other = art->colours; other < use; other++)
        if (colour_levels_apart(use->colour, other->colour) <= TWIN_LEVELS)
            return other;
    return NULL;
}

char *art_describe_colours(const Art *art, int most)
{
    GString *list = g_string_new(NULL);
    for (const ColourUse *use = art->colours; use < art->colours + MIN(art->colour_count, most); use++) {
        const ColourUse *twin = art_find_twin(art, use);
        Rect first = image_origin_of_pixel(art->picture, use->first_pixel);
        g_string_append_printf(list, "\n  #%06x: %d pixels, the first at %d,%d", colour_rgb(use->colour),
                               use->count, first.x, first.y);
        if (twin)
            g_string_append_printf(list, "; nearly the same as #%06x", colour_rgb(twin->colour));
    }
    return g_string_free(list, FALSE);
}
