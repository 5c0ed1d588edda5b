// Layers that are nearly in two colours are mended. Any others are turned into greys, which reach from the
// scene's darkest to its lightest, and those into black and white.
#include "tools/zx/fit/repaint.h"

#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "lib/reduce/repaintings.h"
#include "lib/srgb.h"
#include "tools/zx/fit/inks.h"

#include <string.h>

enum {
    GREYS = 256,
    EXTREME_SHARE = 50 // one pixel in so many may be beyond each end of the greys
};

static const Colour black_and_white[] = {OPAQUE, OPAQUE | 0xffffff};

void originals_clear(Originals *originals)
{
    for (int layer = 0; layer < LAYERS; layer++)
        g_clear_pointer(&originals->pictures[layer], image_free);
}

static bool has_legal_colours(const Host *host, const Artwork *artwork, InkColours inks)
{
    Host hushed = host_hushed(host);
    Artwork trial = *artwork;
    return inks_settle(&hushed, &trial, &inks, NULL);
}

// The two colours that cover most of the scene, of those that are among a layer's commonest two.
static void find_main_colours(const Artwork *artwork, Colour main[2])
{
    ColourUse uses[2 * LAYERS] = {0};
    for (int at = 0; at < 2 * LAYERS; at++) {
        const Art *art = artwork->arts[at / 2];
        if (!art || at % 2 >= art->colour_count)
            continue;
        ColourUse *use = uses;
        while (use->count && use->colour != art->colours[at % 2].colour)
            use++;
        *use = (ColourUse){art->colours[at % 2].colour, use->count + art->colours[at % 2].count};
    }
    for (int place = 0; place < 2; place++) {
        ColourUse *commonest = uses;
        for (ColourUse *use = uses; use < uses + 2 * LAYERS; use++)
            commonest = use->count > commonest->count ? use : commonest;
        main[place] = commonest->count ? commonest->colour : black_and_white[place];
        commonest->count = 0;
    }
}

static void find_entries(const Art *art, const Colour main[2], int entries[MAX_PALETTE])
{
    for (int at = 0; at < art->colour_count; at++)
        entries[at] = art->colours[at].colour == main[0]   ? 0
                      : art->colours[at].colour == main[1] ? 1
                                                           : ENTRY_STRAY;
}

// All of them, or none.
static bool mend_layers(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Colour main[2];
    find_main_colours(artwork, main);
    int entries[LAYERS][MAX_PALETTE];
    for (int layer = 0; layer < LAYERS; layer++) {
        if (!artwork->arts[layer])
            continue;
        find_entries(artwork->arts[layer], main, entries[layer]);
        if (!reduce_may_mend(artwork->arts[layer], entries[layer]))
            return true;
    }
    ColourRules rules = {main, 2, 1, 2, 2, {0, 1}};
    for (int layer = 0; layer < LAYERS; layer++) {
        Art **art = &artwork->arts[layer];
        Host about = host_about(host, artwork->paths[layer]);
        if (*art &&
            !art_repaint(art, reduce_art(&about, &settings->shared, *art, entries[layer], &rules, error),
                         error))
            return false;
    }
    return true;
}

static int grey_of(Colour colour)
{
    return (colour_brightness(colour) + 500) / 1000;
}

static int64_t count_greys(const Artwork *artwork, int64_t counts[GREYS])
{
    int64_t total = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        const Art *art = artwork->arts[layer];
        for (int at = 0; art && at < art->width * art->height; at++)
            counts[grey_of(art->picture->pixels[at])] += art->numbers[at] != ART_CLEAR;
        total += art ? art->width * art->height - art->clear_pixels : 0;
    }
    return total;
}

// The grey that has so many pixels before it, from the dark end or the light.
static int grey_past(const int64_t *counts, int64_t pixels, bool from_dark)
{
    int steps = 0;
    while (steps < GREYS - 1 && (pixels -= counts[from_dark ? steps : GREYS - 1 - steps]) >= 0)
        steps++;
    return from_dark ? steps : GREYS - 1 - steps;
}

// What each grey becomes. A dither has few shades, so they are spread halfway towards equal shares of the
// pixels. Sparse white dots look darker than the light that they give, so the dark shades are lifted too.
static void spread_greys(const Artwork *artwork, uint8_t spread[GREYS])
{
    int64_t counts[GREYS] = {0};
    int64_t total = count_greys(artwork, counts);
    int64_t beyond = total / EXTREME_SHARE;
    beyond = grey_past(counts, beyond, true) < grey_past(counts, beyond, false) ? beyond : 0;
    int darkest = grey_past(counts, beyond, true);
    int lightest = grey_past(counts, beyond, false);
    float places[GREYS];
    for (int64_t grey = 0, below = 0; grey < GREYS; below += counts[grey++])
        places[grey] = (float)grey / (float)MAX(lightest - darkest, 1) +
                       (float)(2 * below + counts[grey]) / (float)(2 * total + 1);
    float light[GREYS];
    light_tabulate(light);
    for (int grey = 0, level = 0; grey < GREYS; grey++) {
        float shade = darkest < lightest
                          ? (places[grey] - places[darkest]) / (places[lightest] - places[darkest])
                          : (float)(2 * grey >= GREYS);
        while (level < GREYS - 1 && shade > 0 && light[level] < shade * (1 + shade) / 2)
            level++;
        spread[grey] = (uint8_t)level;
    }
}

static bool is_clear_at(const Art *art, int x, int y)
{
    return art->numbers[CLAMP(y, 0, art->height - 1) * art->width + CLAMP(x, 0, art->width - 1)] == ART_CLEAR;
}

// One dither in front of another has no edge, so a nearer layer is outlined in black.
static void draw_outline(const Art *art, Image *picture)
{
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            if (!is_clear_at(art, x, y) && (is_clear_at(art, x - 1, y) || is_clear_at(art, x + 1, y) ||
                                            is_clear_at(art, x, y - 1) || is_clear_at(art, x, y + 1)))
                picture->pixels[y * art->width + x] =
                    picture->palette[picture->indices[y * art->width + x] = 0];
}

// With --ink, the colours that it names are black and the others white.
static Image *tone_layer(const Settings *settings, const Art *art, const uint8_t *spread, bool is_outlined,
                         GError **error)
{
    g_autoptr(Image) greys = image_copy(art->picture, error);
    if (!greys)
        return NULL;
    image_drop_indices(greys);
    const InkColours *inks = &settings->inks;
    for (Colour *pixel = greys->pixels; pixel < greys->pixels + art->width * art->height; pixel++) {
        unsigned grey = inks->count ? 255 : spread[grey_of(*pixel)];
        for (int at = 0; at < inks->count; at++)
            grey = *pixel == inks->colours[at] ? 0 : grey;
        *pixel = (*pixel & OPAQUE) | grey * 0x010101;
    }
    ColourRules rules = {black_and_white, 2, 1, 2, 2, {0, 1}};
    Dither dither = settings->shared.dither == DITHER_FROM_ART ? DITHER_ORDERED : settings->shared.dither;
    Image *picture = reduce_fit(greys, &rules, dither, settings->shared.effort, error);
    if (picture && is_outlined && !inks->count)
        draw_outline(art, picture);
    return picture;
}

static bool tone_layers(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    uint8_t spread[GREYS];
    spread_greys(artwork, spread);
    bool has_layer_behind = false;
    for (int layer = 0; layer < LAYERS; layer++) {
        Art **art = &artwork->arts[layer];
        if (*art &&
            !art_repaint(
                art, tone_layer(settings, *art, spread, has_layer_behind && (*art)->colour_count > 2, error),
                error))
            return blame(error, artwork->paths[layer]);
        has_layer_behind |= *art != NULL;
    }
    bool is_chosen = settings->shared.dither == DITHER_FROM_ART && !settings->inks.count;
    host_note(host, "--reduce repainted the layers in black and white%s",
              is_chosen ? ", with --dither ordered, which is in step with the cells" : "");
    return true;
}

static bool recall_layers(const Host *host, Artwork *artwork, Originals *originals, GError **error)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        Art **art = &artwork->arts[layer];
        Image *recorded = NULL;
        if (*art && (!(originals->pictures[layer] = image_copy((*art)->picture, error)) ||
                     !repainting_recall(host, layer_name(layer), (*art)->picture, &recorded, error) ||
                     (recorded && !art_repaint(art, recorded, error))))
            return blame(error, artwork->paths[layer]);
        originals->are_recalled |= recorded != NULL;
    }
    return true;
}

bool repaint_layers(const Host *host, const Settings *settings, Artwork *artwork, InkColours *inks,
                    Originals *originals, GError **error)
{
    if (!recall_layers(host, artwork, originals, error))
        return false;
    if (!originals->are_recalled && !has_legal_colours(host, artwork, *inks) &&
        (!mend_layers(host, settings, artwork, error) ||
         (!has_legal_colours(host, artwork, *inks) && !tone_layers(host, settings, artwork, error))))
        return false;
    if (inks->count && !has_legal_colours(host, artwork, *inks))
        *inks = (InkColours){1, {black_and_white[0]}};
    return true;
}

bool repainted_layers_keep(const Host *host, const Artwork *artwork, const Originals *originals,
                           GError **error)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        Host about = host_about(host, artwork->paths[layer]);
        if (artwork->arts[layer] && !repainting_keep(&about, layer_name(layer), originals->pictures[layer],
                                                     artwork->arts[layer]->picture, error))
            return false;
    }
    return true;
}
