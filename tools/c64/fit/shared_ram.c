#include "tools/c64/fit/shared_ram.h"

#include "lib/bits.h"
#include "lib/palette.h"
#include "lib/reduce/repaintings.h"
#include "tools/c64/fit/glyphs.h"
#include "tools/c64/fli.h"

enum {
    SCREEN_COLOURS = 2,
    CELLS_LISTED = 20
};

// How many pixels of each part of a cell have each colour.
typedef struct {
    int parts;
    bool is_in_fli_bug;
    int counts[FLI_SCREENS][C64_COLOURS];
    uint32_t used[FLI_SCREENS], all_used;
} CellCensus;

static int part_of(const CellCensus *census, int bit)
{
    return census->parts == FLI_SCREENS ? bit / 8 : 1 - bit % 2;
}

static CellCensus census_of(Kind kind, const Image *picture, int cell)
{
    CellCensus census = {kind == KIND_FLI ? FLI_SCREENS : 2,
                         kind == KIND_FLI && cell % C64_SCREEN_COLUMNS < FLI_BUG_COLUMNS};
    for (int bit = 0; bit < 64; bit++) {
        int colour = picture->indices[cell_pixel_place(picture, cell, bit)];
        census.counts[part_of(&census, bit)][colour]++;
        census.used[part_of(&census, bit)] |= 1U << colour;
        census.all_used |= 1U << colour;
    }
    return census;
}

uint32_t colour_ram_choices(uint32_t used, int background)
{
    uint32_t own = used & ~(1U << background);
    return count_bits(own) <= SCREEN_COLOURS ? UINT16_MAX : count_bits(own) == SCREEN_COLOURS + 1 ? own : 0;
}

static bool can_show(const CellCensus *census, int background)
{
    uint32_t choices = UINT16_MAX;
    for (int part = 0; part < census->parts; part++)
        choices &= colour_ram_choices(census->used[part], background);
    return census->is_in_fli_bug ? !(census->all_used & ~(FLI_BUG_COLOURS | 1U << background)) : choices;
}

// Adds the two commonest of the other colours.
static uint32_t keep_commonest(const int counts[C64_COLOURS], uint32_t kept)
{
    for (int slot = 0; slot < SCREEN_COLOURS; slot++) {
        int best = lowest_bit(~kept);
        for (int colour = best; colour < C64_COLOURS; colour++)
            best = !(kept >> colour & 1) && counts[colour] > counts[best] ? colour : best;
        kept |= (uint32_t)(counts[best] > 0) << best;
    }
    return kept;
}

// Chooses for each part the colours that the most pixels have, and returns how many do not.
static int choose_colours(const CellCensus *census, int background, uint32_t kept[FLI_SCREENS])
{
    int fewest = INT_MAX;
    for (uint32_t choices = census->all_used; choices; choices &= choices - 1) {
        uint32_t trial[FLI_SCREENS] = {0};
        int wrong = 0;
        for (int part = 0; part < census->parts; part++) {
            trial[part] =
                census->is_in_fli_bug
                    ? FLI_BUG_COLOURS | 1U << background
                    : keep_commonest(census->counts[part], 1U << background | 1U << lowest_bit(choices));
            for (uint32_t left = census->used[part] & ~trial[part]; left; left &= left - 1)
                wrong += census->counts[part][lowest_bit(left)];
        }
        if (wrong < fewest)
            memcpy(kept, trial, sizeof trial);
        fewest = MIN(fewest, wrong);
    }
    return fewest;
}

static void mend_cell(Image *picture, int cell, const CellCensus *census, int background)
{
    uint32_t kept[FLI_SCREENS] = {0};
    choose_colours(census, background, kept);
    for (int bit = 0; bit < 64; bit++) {
        int place = cell_pixel_place(picture, cell, bit);
        uint32_t left = kept[part_of(census, bit)];
        if (left >> picture->indices[place] & 1)
            continue;
        Colour wanted = picture->pixels[place];
        int nearest = background;
        for (; left; left &= left - 1)
            if (colour_distance(picture->palette[lowest_bit(left)], wanted) <
                colour_distance(picture->palette[nearest], wanted))
                nearest = lowest_bit(left);
        picture->indices[place] = (uint8_t)nearest;
        picture->pixels[place] = picture->palette[nearest];
    }
}

// It lists the parts that need colour RAM.
static void describe_cell(GString *list, const CellCensus *census, int background)
{
    if (census->is_in_fli_bug) {
        g_string_append(
            list, " only the background, black and light grey can show in the first 24 pixels of a line");
        return;
    }
    for (int part = 0, listed = 0; part < census->parts; part++) {
        if (colour_ram_choices(census->used[part], background) == UINT16_MAX)
            continue;
        g_string_append_printf(list, "%s %s %d has", listed++ ? ";" : "",
                               census->parts == FLI_SCREENS ? "line" : "frame", part);
        colours_describe(list, census->used[part]);
    }
}

// Lists or mends the cells that cannot be shown.
static bool settle_clashes(const Host *host, const Settings *settings, Picture *picture, int background,
                           GError **error)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_autoptr(GString) list = g_string_new(NULL);
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        CellCensus census = census_of(settings->kind, picture->indexed, cell);
        if (can_show(&census, background))
            continue;
        Rect area = {cell % picture->columns * 8, cell / picture->columns * 8, 8, 8};
        Rect mark = image_origin_of(picture->indexed, area);
        g_array_append_val(marks, mark);
        if (settings->shared.reduces)
            mend_cell(picture->indexed, cell, &census, background);
        if (marks->len > CELLS_LISTED)
            continue;
        g_string_append_printf(list, "\n  cell %d,%d at pixel %d,%d:", area.x / 8, area.y / 8, mark.x,
                               mark.y);
        describe_cell(list, &census, background);
    }
    host_explain(host, picture->original, marks);
    if (settings->shared.reduces) {
        repainting_revise(host, MAIN_REPAINTING, 0, picture->indexed);
        return true;
    }
    return fail(error,
                "%u %s cannot be shown %s has two colours of its own in a cell, beside one that they share "
                "and the background (at best %d, %s); repaint %s, or give --reduce%s%s",
                marks->len, marks->len == 1 ? "cell" : "cells",
                settings->kind == KIND_FLI ? "in FLI: each line" : "interlaced: each frame", background,
                colour_name(background), marks->len == 1 ? "it" : "them", list->str,
                marks->len > CELLS_LISTED ? "\n  and more" : "");
}

bool shared_ram_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Picture *picture = artwork_picture(artwork, 0);
    int wrong_pixels[C64_COLOURS] = {0};
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        CellCensus census = census_of(settings->kind, picture->indexed, cell);
        for (int background = 0; background < C64_COLOURS; background++)
            if (!can_show(&census, background))
                wrong_pixels[background] += choose_colours(&census, background, (uint32_t[FLI_SCREENS]){0});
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
        host_note(host, "--reduce changed %d %s that had no room in %s", wrong_pixels[best],
                  wrong_pixels[best] == 1 ? "pixel" : "pixels",
                  wrong_pixels[best] == 1 ? "its cell" : "their cells");
    return settle_clashes(host, settings, picture, best, error);
}
