#include "tools/c64/fit/interlace.h"

#include "lib/bits.h"
#include "lib/palette.h"
#include "lib/reduce/repaintings.h"
#include "tools/c64/fit/glyphs.h"

enum {
    SCREEN_COLOURS = 2,
    CELLS_LISTED = 20
};

// How many pixels of each frame have each colour.
typedef struct {
    int counts[2][C64_COLOURS];
    uint32_t used[2];
} CellCensus;

static CellCensus census_of(const Image *picture, int cell)
{
    CellCensus census = {0};
    for (int bit = 0; bit < 64; bit++) {
        int place = cell_pixel_place(picture, cell, bit);
        census.counts[place % 2][picture->indices[place]]++;
        census.used[place % 2] |= 1U << picture->indices[place];
    }
    return census;
}

uint32_t interlace_colour_choices(const uint32_t used[2], int background)
{
    uint32_t choices = UINT16_MAX;
    for (int frame = 0; frame < 2; frame++) {
        uint32_t own = used[frame] & ~(1U << background);
        choices &= count_bits(own) <= SCREEN_COLOURS       ? UINT16_MAX
                   : count_bits(own) == SCREEN_COLOURS + 1 ? own
                                                           : 0;
    }
    return choices;
}

// Adds the two commonest of the other colours to `kept`, and returns how many pixels then have one of those.
static int keep_commonest(const int counts[C64_COLOURS], uint32_t *kept)
{
    for (int slot = 0; slot < SCREEN_COLOURS; slot++) {
        int best = lowest_bit(~*kept);
        for (int colour = best; colour < C64_COLOURS; colour++)
            best = !(*kept >> colour & 1) && counts[colour] > counts[best] ? colour : best;
        *kept |= 1U << best;
    }
    int pixels = 0;
    for (uint32_t left = *kept; left; left &= left - 1)
        pixels += counts[lowest_bit(left)];
    return pixels;
}

// Chooses the colours that the most pixels have, and returns how many do not.
static int choose_colours(const CellCensus *census, int background, uint32_t kept[2])
{
    int most = 0;
    for (int colour_ram = 0; colour_ram < C64_COLOURS; colour_ram++) {
        uint32_t trial[2] = {1U << background | 1U << colour_ram, 1U << background | 1U << colour_ram};
        int pixels =
            keep_commonest(census->counts[0], &trial[0]) + keep_commonest(census->counts[1], &trial[1]);
        for (int frame = 0; frame < 2 && pixels > most; frame++)
            kept[frame] = trial[frame] & (census->used[0] | census->used[1] | 1U << background);
        most = MAX(most, pixels);
    }
    return 64 - most;
}

static void mend_cell(Image *picture, int cell, int background)
{
    CellCensus census = census_of(picture, cell);
    uint32_t kept[2] = {0};
    choose_colours(&census, background, kept);
    for (int bit = 0; bit < 64; bit++) {
        int place = cell_pixel_place(picture, cell, bit);
        if (kept[place % 2] >> picture->indices[place] & 1)
            continue;
        Colour wanted = picture->pixels[place];
        int nearest = background;
        for (uint32_t left = kept[place % 2]; left; left &= left - 1)
            if (colour_distance(picture->palette[lowest_bit(left)], wanted) <
                colour_distance(picture->palette[nearest], wanted))
                nearest = lowest_bit(left);
        picture->indices[place] = (uint8_t)nearest;
        picture->pixels[place] = picture->palette[nearest];
    }
}

static bool refuse(const Host *host, const Picture *picture, int background, const GArray *marks,
                   const GString *list, GError **error)
{
    (void)fail(error,
               "%u %s cannot be shown interlaced: each frame has two colours of its own in a cell, beside "
               "one that they share "
               "and the background (at best %d, %s); repaint %s, or give --reduce%s%s",
               marks->len, marks->len == 1 ? "cell" : "cells", background, colour_name(background),
               marks->len == 1 ? "it" : "them", list->str, marks->len > CELLS_LISTED ? "\n  and more" : "");
    return host_explain(host, picture->original, marks);
}

// Lists or mends the cells that cannot be shown.
static bool settle_clashes(const Host *host, const Settings *settings, Picture *picture, int background,
                           GError **error)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_autoptr(GString) list = g_string_new(NULL);
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        CellCensus census = census_of(picture->indexed, cell);
        if (interlace_colour_choices(census.used, background))
            continue;
        Rect area = {cell % picture->columns * 8, cell / picture->columns * 8, 8, 8};
        Rect mark = image_origin_of(picture->indexed, area);
        g_array_append_val(marks, mark);
        if (settings->shared.reduces)
            mend_cell(picture->indexed, cell, background);
        if (marks->len > CELLS_LISTED)
            continue;
        g_string_append_printf(list, "\n  cell %d,%d at pixel %d,%d:", area.x / 8, area.y / 8, mark.x,
                               mark.y);
        colours_describe(list, census.used[0]);
        g_string_append(list, "; and in the second frame");
        colours_describe(list, census.used[1]);
    }
    if (!settings->shared.reduces)
        return refuse(host, picture, background, marks, list, error);
    host_explain(host, picture->original, marks);
    repainting_revise(host, MAIN_REPAINTING, 0, picture->indexed);
    return true;
}

bool interlace_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Picture *picture = artwork_picture(artwork, 0);
    int wrong_pixels[C64_COLOURS] = {0};
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        CellCensus census = census_of(picture->indexed, cell);
        for (int background = 0; background < C64_COLOURS; background++)
            if (!interlace_colour_choices(census.used, background))
                wrong_pixels[background] += choose_colours(&census, background, (uint32_t[2]){0});
    }
    int best = lowest_bit(settings->rules.backgrounds);
    uint32_t legal = 0;
    for (uint32_t left = settings->rules.backgrounds; left; left &= left - 1) {
        best = wrong_pixels[lowest_bit(left)] < wrong_pixels[best] ? lowest_bit(left) : best;
        legal |= (uint32_t)(wrong_pixels[lowest_bit(left)] == 0) << lowest_bit(left);
    }
    artwork->fit = (Fit){&c64_modes[C64_MULTICOLOUR], (uint16_t)(legal | 1U << best)};
    host_explain(host, picture->original, NULL);
    if (legal)
        return true;
    if (settings->shared.reduces)
        host_note(host, "--reduce changed %d %s, so that the frames can share colour RAM", wrong_pixels[best],
                  wrong_pixels[best] == 1 ? "pixel" : "pixels");
    return settle_clashes(host, settings, picture, best, error);
}
