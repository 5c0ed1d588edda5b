#include "lib/reduce/reduce.h"

#include "lib/flatness.h"
#include "lib/kernel.h"
#include "lib/reduce/fit/fit.h"
#include "lib/reduce/mend.h"

enum {
    SLIP_SHARE = 100, // at most one pixel in so many is a slip, of those that are not the ground
    FEW_SLIPS = 8,    // so many may be in any picture
    MAX_LISTED = 12
};

Dither reduce_choose_dither(const SharedSettings *settings, const ColourRules *rules, const Image *picture)
{
    if (settings->dither != DITHER_FROM_ART)
        return settings->dither;
    if (image_is_flat(picture))
        return DITHER_NONE;
    return rules->is_tiled ? DITHER_ORDERED : DITHER_SEARCH;
}

Image *reduce_fit(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                  GError **error)
{
    if (picture->width * picture->height > MAX_FITTED_PIXELS)
        return fail_null(
            error, "the picture is %dx%d, and --reduce fits at most %d pixels; --resize makes it smaller",
            picture->width, picture->height, MAX_FITTED_PIXELS);
    return KERNEL_PICK(fit_picture)(picture, rules, dither, effort, error);
}

bool reduce_is_slight(const Art *art, int changed_pixels)
{
    int opaque = art->width * art->height - art->clear_pixels;
    int drawn = opaque - (art->clear_pixels || !art->colour_count ? 0 : art->colours[0].count);
    return changed_pixels <= MAX(drawn / SLIP_SHARE, MIN(FEW_SLIPS, opaque / 2));
}

static void tell_mended(const Host *host, const Image *art, const Image *mended, const GArray *changed)
{
    if (changed->len == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (guint at = 0; at < changed->len; at++) {
        int pixel = g_array_index(changed, int, at);
        g_array_append_vals(marks, &(Rect){pixel % art->width, pixel / art->width, 1, 1}, 1);
        if (at >= MAX_LISTED)
            continue;
        Rect place = image_origin_of_pixel(art, pixel);
        g_string_append_printf(list, "\n  %d,%d: #%06x becomes ", place.x, place.y,
                               colour_rgb(art->pixels[pixel]));
        if (is_half_opaque(mended->pixels[pixel]))
            g_string_append_printf(list, "#%06x", colour_rgb(mended->pixels[pixel]));
        else
            g_string_append(list, "clear");
    }
    if (changed->len > MAX_LISTED)
        g_string_append_printf(list, "\n  and %u more%s", changed->len - MAX_LISTED,
                               host->explain ? "" : "; --explain OUT.png marks them all");
    host_note(host, "--reduce changed %u %s:%s", changed->len, changed->len == 1 ? "pixel" : "pixels",
              list->str);
    host_explain(host, art, marks);
}

void reduce_tell_fitted(const Host *host, const SharedSettings *settings, Dither dither)
{
    static const char *const choices[] = {
        [DITHER_NONE] = "it looks like pixel art, so with --dither none",
        [DITHER_ORDERED] = "it has gradual tones, so with --dither ordered",
        [DITHER_SEARCH] = "it has gradual tones, so with --dither search",
    };
    if (settings->dither == DITHER_FROM_ART)
        host_note(host, "--reduce repainted the picture; %s", choices[dither]);
    else
        host_detail(host, "--reduce repainted the picture");
}

bool reduce_may_mend(const Art *art, const int *entries)
{
    int strays = 0;
    for (int number = 0; entries && number < art->colour_count; number++)
        strays += entries[number] == ENTRY_STRAY ? art->colours[number].count : 0;
    return entries && !art->overflowed && reduce_is_slight(art, strays);
}

bool reduce_try_mending(const Host *host, const Art *art, const int *entries, const ColourRules *rules,
                        Image **mended, GError **error)
{
    *mended = NULL;
    if (!reduce_may_mend(art, entries))
        return true;
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(Image) picture = mend_art(art, entries, rules, changed, error);
    if (!picture || !reduce_is_slight(art, (int)changed->len))
        return picture != NULL;
    tell_mended(host, art->picture, picture, changed);
    *mended = g_steal_pointer(&picture);
    return true;
}

Image *reduce_art(const Host *host, const SharedSettings *settings, const Art *art, const int *entries,
                  const ColourRules *rules, GError **error)
{
    Image *mended;
    if (!reduce_try_mending(host, art, entries, rules, &mended, error) || mended)
        return mended;
    Dither dither = reduce_choose_dither(settings, rules, art->picture);
    Image *fitted = reduce_fit(art->picture, rules, dither, settings->effort, error);
    if (fitted)
        reduce_tell_fitted(host, settings, dither);
    return fitted;
}
