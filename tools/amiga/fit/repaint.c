#include "tools/amiga/fit/repaint.h"

#include "lib/reduce/reduce.h"
#include "lib/reduce/repaintings.h"
#include "tools/amiga/encode/budget.h"
#include "tools/amiga/encode/foreground.h"
#include "tools/amiga/fit/line_colours.h"

static Colour *list_inks(void)
{
    Colour *palette = g_new(Colour, INKS);
    for (int ink = 0; ink < INKS; ink++)
        palette[ink] = colour_from_ink((Ink)ink);
    return palette;
}

static int *entries_of(const Art *art)
{
    int *entries = g_new(int, (size_t)art->colour_count + 1);
    for (int number = 0; number < art->colour_count; number++)
        entries[number] = ink_from_colour(art->colours[number].colour);
    return entries;
}

static int count_inks(const Art *art)
{
    bool is_seen[INKS] = {false};
    int count = 0;
    for (int number = 0; number < art->colour_count; number++) {
        count += !is_seen[ink_from_colour(art->colours[number].colour)];
        is_seen[ink_from_colour(art->colours[number].colour)] = true;
    }
    return count;
}

// The encoder gives out the codes by itself, and may change more of them than the fitting did.
static bool find_changes(const Settings *settings, const Image *fitted, bool may_take_colour0,
                         unsigned *changes, GError **error)
{
    Image *copy = image_copy(fitted, error);
    g_autoptr(Art) art = copy ? art_new(NULL, copy, &(Import){.has_many_colours = true}, error) : NULL;
    g_autoptr(InkPicture) inks = art ? ink_picture_new(art, 0, error) : NULL;
    if (inks && may_take_colour0)
        give_a_colour_to_the_background(&(Host){0}, inks);
    g_autoptr(SpriteLayer) layer = inks ? layer_within_budget(settings, inks, error) : NULL;
    *changes = layer ? layer_all_colour_changes(layer) : 0;
    return layer != NULL;
}

// As many colours change down the picture as the Copper has time for.
static Image *fit_in_time(const Host *host, const Settings *settings, const Image *picture, ColourRules rules,
                          GError **error)
{
    Dither dither = reduce_choose_dither(&settings->shared, &rules, picture);
    Size size = {picture->width, picture->height};
    for (rules.changing_colours = LINE_COLOURS;; rules.changing_colours--) {
        unsigned changes = (2U << rules.changing_colours) - 2;
        if (changes && !has_time_for(settings, size, changes))
            continue;
        g_autoptr(Image) fitted = reduce_fit(picture, &rules, dither, settings->shared.effort, error);
        if (!fitted || (rules.changing_colours < LINE_COLOURS &&
                        !find_changes(settings, fitted, rules.shared_colours, &changes, error)))
            return NULL;
        if (changes && !has_time_for(settings, size, changes))
            continue;
        reduce_tell_fitted(host, &settings->shared, dither);
        if (rules.changing_colours < LINE_COLOURS && has_time_for(settings, size, 0))
            host_note(host,
                      "the Copper has time for %d of the 3 colours to change from line to line; a "
                      "narrower layer, or fewer --planes, would look better",
                      rules.changing_colours);
        return g_steal_pointer(&fitted);
    }
}

static Image *reduce_layer(const Host *host, const Settings *settings, const Art *art, bool may_take_colour0,
                           GError **error)
{
    g_autofree Colour *palette = list_inks();
    g_autofree int *entries = entries_of(art);
    ColourRules rules = {palette, INKS, 1, may_take_colour0, .own_colours = LINE_COLOURS};
    Image *mended;
    if (!reduce_try_mending(host, art, entries, &rules, &mended, error))
        return NULL;
    if (mended && count_inks(art) < art->colour_count)
        host_note(host, "its %d colours become %d, as the Amiga has four bits a channel", art->colour_count,
                  count_inks(art));
    return mended ? mended : fit_in_time(host, settings, art->picture, rules, error);
}

// Takes the picture, which is NULL after an error.
static bool adopt(const Host *host, const char *name, Art **art, Image *repainted, GError **error)
{
    g_autoptr(Image) own = repainted;
    return own && repainting_keep(host, name, (*art)->picture, own, error) &&
           art_repaint(art, g_steal_pointer(&own), error);
}

bool repaint_layer(const Host *host, const Settings *settings, Art **art, bool may_take_colour0,
                   bool *is_changed, GError **error)
{
    g_autoptr(InkPicture) inks = ink_picture_new(*art, 0, error);
    g_autoptr(Image) recorded = NULL;
    if (!inks || !repainting_recall(host, MAIN_REPAINTING, (*art)->picture, &recorded, error))
        return false;
    if (obeys_line_rule(inks, may_take_colour0))
        return repainting_keep(host, MAIN_REPAINTING, (*art)->picture, (*art)->picture, error);
    *is_changed = true;
    return adopt(host, MAIN_REPAINTING, art,
                 recorded ? g_steal_pointer(&recorded)
                          : reduce_layer(host, settings, *art, may_take_colour0, error),
                 error);
}

bool repaint_bitplanes(const Host *host, const Settings *settings, Art **art, bool *is_changed,
                       GError **error)
{
    static const char name[] = "foreground";
    g_autoptr(InkPicture) inks = ink_picture_new(*art, 0, error);
    g_autoptr(Image) recorded = NULL;
    if (!inks || !repainting_recall(host, name, (*art)->picture, &recorded, error))
        return false;
    if (foreground_has_room(inks, settings->planes))
        return true;
    *is_changed = true;
    g_autofree Colour *palette = list_inks();
    g_autofree int *entries = entries_of(*art);
    ColourRules rules = {palette, INKS, 1, MIN((1 << settings->planes) - 1, MAX_SHARED_COLOURS)};
    return adopt(host, name, art,
                 recorded ? g_steal_pointer(&recorded)
                          : reduce_art(host, &settings->shared, *art, entries, &rules, error),
                 error);
}
