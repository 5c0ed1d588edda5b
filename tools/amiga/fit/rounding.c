#include "tools/amiga/fit/rounding.h"

#include "tools/amiga/fit/ground.h"

#include <stdlib.h>

enum {
    GROUND = -1,
    UNSEEN_LEVELS = 6 // of 255: the eye misses a difference of this much in a channel
};

typedef struct {
    Colour colour;
    const Art *art;
    const char *path;
    int number; // in the art, or GROUND
} SceneColour;

// Older programs save the level $F as $F0, and newer ones as $FF.
static int respell(int level)
{
    return level % 16 ? level : level | level >> 4;
}

static int levels_apart(int a, int b)
{
    return MIN(abs(a - b), abs(respell(a) - respell(b)));
}

static int colours_apart(Colour a, Colour b)
{
    int widest = 0;
    for (int channel = 0; channel < 3; channel++)
        widest = MAX(widest, levels_apart(colour_channel(a, channel), colour_channel(b, channel)));
    return widest;
}

// Returns how many. The art may be NULL.
static int list_colours(SceneColour *colours, const Art *art, const char *path)
{
    int number = 0;
    for (; art && number < art->colour_count; number++)
        colours[number] = (SceneColour){art->colours[number].colour, art, path, number};
    return number;
}

typedef struct {
    const SceneColour *first, *second; // NULL if nothing merges
} Merge;

// Within a picture, any two colours are meant to differ. Between pictures, which different programs may have
// saved, only a difference that can be seen counts.
static Merge find_merge(const SceneColour *colours, int count)
{
    g_autofree int *last_with_ink = g_new0(int, INKS); // its place, plus 1
    for (int at = 0; at < count; at++) {
        int *last = &last_with_ink[ink_from_colour(colours[at].colour)];
        Merge merge = {*last ? &colours[*last - 1] : NULL, &colours[at]};
        if (merge.first && merge.first->colour != merge.second->colour &&
            (merge.first->art == merge.second->art ||
             colours_apart(merge.first->colour, merge.second->colour) > UNSEEN_LEVELS))
            return merge;
        *last = at + 1;
    }
    return (Merge){0};
}

// For a message about the file of `subject`.
static char *describe(const SceneColour *entry, const SceneColour *subject)
{
    if (entry->number == GROUND)
        return g_strdup_printf("#%06x (COLOR00, which clear pixels show)", colour_rgb(entry->colour));
    ColourUse use = entry->art->colours[entry->number];
    Rect first = image_origin_of_pixel(entry->art->picture, use.first_pixel);
    return g_strdup_printf("#%06x (%d px from %d,%d%s)", colour_rgb(use.colour), use.count, first.x, first.y,
                           entry->art == subject->art ? "" : " of the layer");
}

static bool settle_merge(const Host *host, bool may_merge, Merge merge, GError **error)
{
    const SceneColour *other = merge.first;
    const SceneColour *merged = merge.second;
    Ink ink = ink_from_colour(merged->colour);
    g_autofree char *first = describe(other, merged);
    g_autofree char *second = describe(merged, merged);
    g_autofree char *fact = g_strdup_printf(
        "%s and %s both become $%03X, as the Amiga has four bits a channel", first, second, ink);
    if (may_merge) {
        Host about = host_about(host, merged->path);
        host_note(&about, "%s", fact);
        return true;
    }
    g_autoptr(GArray) marks =
        art_mark_pixels(merged->art, (uint32_t)merged->number, (uint32_t)merged->number);
    host_explain(host, merged->art->picture, marks);
    (void)fail(error, "%s; repaint one, or give %s--reduce to let them merge", fact,
               other->number == GROUND ? "--colour0, or " : "");
    return blame(error, merged->path);
}

static void say_furthest_moved(const Host *host, const SceneColour *colours, int count)
{
    const SceneColour *furthest = NULL;
    int most = 0;
    for (const SceneColour *entry = colours; entry < colours + count; entry++) {
        int moved = colours_apart(entry->colour, colour_from_ink(ink_from_colour(entry->colour)));
        if (entry->number != GROUND && moved > most) {
            most = moved;
            furthest = entry;
        }
    }
    if (!furthest)
        return;
    Host about = host_about(host, furthest->path);
    g_autofree char *colour = describe(furthest, furthest);
    host_say(&about, most > UNSEEN_LEVELS ? MESSAGE_NOTE : MESSAGE_DETAIL,
             "the colours are cut to four bits a channel; %s moves furthest, to $%03X", colour,
             ink_from_colour(furthest->colour));
}

// Whether the layer's own paint may have the ink of a ground that is not seen is for check_paint_on_ground.
static bool counts_as_colour(const Art *layer)
{
    Ink ink = ink_from_colour(ground_of(layer));
    for (int number = 0; number < layer->colour_count; number++)
        if (ink_from_colour(layer->colours[number].colour) == ink)
            return ground_is_seen(layer);
    return true;
}

bool check_rounding(const Host *host, const Settings *settings, const Artwork *artwork, bool shows_own_ground,
                    GError **error)
{
    int most = 1 + artwork->layer_art->colour_count +
               (artwork->foreground_art ? artwork->foreground_art->colour_count : 0);
    g_autofree SceneColour *colours = g_try_new(SceneColour, (size_t)most);
    if (!colours)
        return fail_memory(error, "for %d colours", most);
    int count = 0;
    if (shows_own_ground && counts_as_colour(artwork->layer_art))
        colours[count++] =
            (SceneColour){ground_of(artwork->layer_art), artwork->layer_art, artwork->path, GROUND};
    count += list_colours(colours + count, artwork->layer_art, artwork->path);
    count += list_colours(colours + count, artwork->foreground_art, settings->foreground);
    Merge merge = find_merge(colours, count);
    if (merge.first)
        return settle_merge(host, settings->shared.reduces, merge, error);
    say_furthest_moved(host, colours, count);
    return true;
}
