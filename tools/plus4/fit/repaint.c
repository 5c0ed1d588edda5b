#include "tools/plus4/fit/repaint.h"

#include "lib/palette.h"
#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "lib/reduce/repaintings.h"

// The colours of --colours, or else all the TED's.
typedef struct {
    Colour colours[TED_COLOURS];
    uint8_t numbers[TED_COLOURS];
    int count;
} TedChoice;

static void list_choice(const TedInks *given, TedChoice *choice)
{
    Colour palette[TED_COLOURS];
    ted_palette(palette);
    for (int at = 0; at < (given->count ? given->count : TED_COLOURS); at++) {
        int number = given->count ? given->ted[at] : at;
        choice->numbers[choice->count] = (uint8_t)number;
        choice->colours[choice->count] = palette[number];
        choice->count += ted_colour_shown(number) == number;
    }
}

static ColourRules rules_for(const Settings *settings, const TedChoice *choice, TedMode mode)
{
    bool is_hires = mode == MODE_HIRES;
    // The frames of an animation should not shimmer where they are alike.
    return (ColourRules){choice->colours, choice->count, is_hires || settings->wide ? 1 : 2,
                         is_hires ? 2 : MAX_INKS, .is_tiled = true};
}

// The commonest colours each get an entry of their own, and the others are strays.
static int *entries_of(const Art *art, const TedInks *given, const ColourRules *rules)
{
    int count = MIN(art->colour_count, rules->shared_colours);
    Colour wanted[MAX_INKS] = {0};
    for (int number = 0; number < count; number++) {
        wanted[number] = art->colours[number].colour;
        for (int code = 0; code < given->count; code++)
            if (given->art[code] == art->colours[number].colour)
                wanted[number] = rules->palette[code];
    }
    uint8_t chosen[MAX_INKS];
    palette_assign(wanted, count, rules->palette, rules->palette_size, chosen);
    int *entries = g_new(int, (size_t)art->colour_count + 1);
    for (int number = 0; number < art->colour_count; number++)
        entries[number] = number < count ? chosen[number] : ENTRY_STRAY;
    return entries;
}

// One of four colours must have a hue from 0 to 7. If none has, the one that is nearest to such a colour
// takes it.
static void make_one_fit_a_cell(const TedChoice *choice, Image *picture)
{
    bool is_used[TED_COLOURS + 1] = {false};
    for (int at = 0; at < picture->width * picture->height; at++)
        is_used[picture->indices[at]] = true;
    int high_hues = 0;
    int least = INT_MAX;
    int change[2] = {0};
    for (int entry = 0; entry < choice->count; entry++) {
        high_hues += is_used[entry] && choice->numbers[entry] & TED_MULTICOLOUR_BIT;
        for (int other = 0; is_used[entry] && other < choice->count; other++) {
            int distance = colour_distance(choice->colours[entry], choice->colours[other]);
            if (distance < least && !(choice->numbers[other] & TED_MULTICOLOUR_BIT)) {
                least = distance;
                change[0] = entry;
                change[1] = other;
            }
        }
    }
    for (int at = 0; high_hues == MAX_INKS && at < picture->width * picture->height; at++)
        picture->indices[at] = picture->indices[at] == change[0] ? (uint8_t)change[1] : picture->indices[at];
    image_apply_palette(picture, NULL);
}

static void tell_colours(const Host *host, const Art *art, const Image *mended)
{
    g_autoptr(GString) changes = g_string_new(NULL);
    for (const ColourUse *use = art->colours; use < art->colours + MIN(art->colour_count, MAX_INKS); use++)
        if (mended->pixels[use->first_pixel] != use->colour && !reduce_is_slight(art, use->count))
            g_string_append_printf(changes, "%s%06x as %06x", changes->len ? ", " : "",
                                   colour_rgb(use->colour), colour_rgb(mended->pixels[use->first_pixel]));
    if (changes->len)
        host_note(host, "--reduce shows %s", changes->str);
}

// Without --mode, art that is nearly legal in neither mode is fitted in multicolour, if its frames allow.
static Image *reduce_frames(const Host *host, const Settings *settings, const Frames *frames, GError **error)
{
    const Art *art = frames->art;
    TedChoice choice = {0};
    list_choice(&settings->inks, &choice);
    bool is_guessed = settings->mode == MODE_FROM_ART;
    TedMode last = !is_guessed ? settings->mode : frames->size.width % 2 ? MODE_HIRES : MODE_MULTICOLOUR;
    Image *picture = NULL;
    for (TedMode mode = is_guessed ? MODE_HIRES : last; !picture && mode <= last; mode++) {
        ColourRules rules = rules_for(settings, &choice, mode);
        g_autofree int *entries = entries_of(art, &settings->inks, &rules);
        if (!reduce_try_mending(host, art, entries, &rules, &picture, error))
            return NULL;
    }
    bool is_mended = picture != NULL;
    ColourRules rules = rules_for(settings, &choice, last);
    picture = is_mended ? picture : reduce_art(host, &settings->shared, art, NULL, &rules, error);
    if (picture)
        make_one_fit_a_cell(&choice, picture);
    if (is_mended)
        tell_colours(host, art, picture);
    return picture;
}

bool repaint_frames(const Host *host, const Settings *settings, Frames *frames, bool is_legal, TedInks *inks,
                    GError **error)
{
    const Image *source = frames->art->picture;
    g_autoptr(Image) picture = NULL;
    if (!repainting_recall(host, MAIN_REPAINTING, source, &picture, error))
        return false;
    if (is_legal)
        return repainting_keep(host, MAIN_REPAINTING, source, source, error);
    memset(inks->art, 0, sizeof inks->art);
    picture = picture ? picture : reduce_frames(host, settings, frames, error);
    return picture && repainting_keep(host, MAIN_REPAINTING, source, picture, error) &&
           art_repaint(&frames->art, g_steal_pointer(&picture), error);
}
