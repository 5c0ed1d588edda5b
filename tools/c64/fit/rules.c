#include "tools/c64/fit/rules.h"

#include "lib/bits.h"
#include "tools/c64/read/remedy.h"

#include <string.h>

enum {
    CELLS_LISTED = 1000,
    FEW_CLASHES = 16 // at most one cell in so many: slips, which another framing could only hide
};

static Rect cell_area(const Image *picture, int number)
{
    int columns = picture->width / 8;
    return (Rect){number % columns * 8, number / columns * 8, 8, 8};
}

uint16_t cell_colours_used(const Image *picture, int number)
{
    Rect area = cell_area(picture, number);
    unsigned used = 0;
    for (int y = area.y; y < area.y + 8; y++)
        for (int x = area.x; x < area.x + 8; x++)
            used |= 1U << picture->indices[y * picture->width + x];
    return (uint16_t)used;
}

bool rules_allow(const Rules *rules, const BitmapMode *mode)
{
    return (rules->mode == MODE_GUESS || mode == &c64_modes[rules->mode]) &&
           (mode->has_background || !rules->has_background) &&
           (mode->has_colour_ram || !memchr(rules->pins, SLOT_COLOUR_RAM, sizeof rules->pins));
}

bool rules_hold_slots(const Rules *rules, const BitmapMode *mode, int background, uint16_t used,
                      CellColours held)
{
    memset(held, NO_COLOUR, MAX_CODES);
    if (mode->has_background && rules->holds_background)
        held[mode->code_of[SLOT_BACKGROUND]] = (uint8_t)background;
    uint32_t needed = (used | rules->reserved) & ~((uint32_t)mode->has_background << background);
    for (uint32_t left = needed; left; left &= left - 1) {
        int colour = lowest_bit(left);
        int code = mode->code_of[rules->pins[colour]];
        if (!rules->pins[colour])
            continue;
        if (held[code] != NO_COLOUR)
            return false;
        held[code] = (uint8_t)colour;
    }
    return count_bits(needed) <= mode->code_count - mode->first_own_code;
}

// One way to show the art, and how many cells it fails on.
typedef struct {
    const BitmapMode *mode;
    int background;
    int clashes;
} ModeAttempt;

typedef struct {
    const Rules *rules;
    const Image *picture;
    int count;
    uint16_t *used;
    bool *has_narrow_pixels;
} CellSurvey;

static bool is_too_fine(const CellSurvey *survey, const ModeAttempt *attempt, int number)
{
    return attempt->mode->pixel_width > 1 && survey->has_narrow_pixels[number];
}

static bool cell_clashes(const CellSurvey *survey, const ModeAttempt *attempt, int number)
{
    CellColours held;
    return is_too_fine(survey, attempt, number) ||
           !rules_hold_slots(survey->rules, attempt->mode, attempt->background, survey->used[number], held);
}

// Returns the backgrounds with which the mode shows every cell. Keeps the attempt with the fewest clashes.
static uint16_t try_mode(const CellSurvey *survey, const BitmapMode *mode, ModeAttempt *nearest)
{
    unsigned backgrounds = 0;
    for (uint32_t left = mode->has_background ? survey->rules->backgrounds : 1; left; left &= left - 1) {
        ModeAttempt attempt = {mode, lowest_bit(left), 0};
        for (int number = 0; number < survey->count; number++)
            attempt.clashes += cell_clashes(survey, &attempt, number);
        backgrounds |= (unsigned)(attempt.clashes == 0) << attempt.background;
        *nearest = attempt.clashes < nearest->clashes ? attempt : *nearest;
    }
    return (uint16_t)backgrounds;
}

static void count_pixels(const Image *picture, Rect area, int counts[C64_COLOURS])
{
    memset(counts, 0, C64_COLOURS * sizeof *counts);
    for (int at = 0; at < 64; at++)
        counts[picture->indices[(area.y + at / 8) * picture->width + area.x + at % 8]]++;
}

static void describe_clash(GString *text, const CellSurvey *survey, const ModeAttempt *attempt, int number)
{
    Rect area = cell_area(survey->picture, number);
    Rect origin = image_origin_of(survey->picture, area);
    g_string_append_printf(text, "\n  cell %d,%d at pixel %d,%d:", area.x / 8, area.y / 8, origin.x,
                           origin.y);
    int counts[C64_COLOURS];
    count_pixels(survey->picture, area, counts);
    for (uint32_t left = survey->used[number]; left; left &= left - 1)
        g_string_append_printf(text, "%s %d (%s) %d px", left == survey->used[number] ? "" : ",",
                               lowest_bit(left), colour_name(lowest_bit(left)), counts[lowest_bit(left)]);
    if (is_too_fine(survey, attempt, number)) {
        Rect pixel =
            image_origin_of_pixel(survey->picture, image_find_uneven_block(survey->picture, area, 2, 1));
        g_string_append_printf(text, "; pixel %d,%d differs from the other half of its pair", pixel.x,
                               pixel.y);
    }
}

// The pixels to blame: both halves of a pair that differ, and those of the cell's rarest colours beyond its
// room.
static void mark_strays(const CellSurvey *survey, const ModeAttempt *attempt, int number, GArray *marks)
{
    const Image *picture = survey->picture;
    Rect area = cell_area(picture, number);
    int counts[C64_COLOURS];
    count_pixels(picture, area, counts);
    uint32_t kept = survey->used[number];
    for (CellColours held; kept && !rules_hold_slots(survey->rules, attempt->mode, attempt->background,
                                                     (uint16_t)kept, held);) {
        int rarest = -1;
        for (uint32_t left = kept; left; left &= left - 1)
            if (!(attempt->mode->has_background && lowest_bit(left) == attempt->background) &&
                (rarest < 0 || counts[lowest_bit(left)] < counts[rarest]))
                rarest = lowest_bit(left);
        kept = rarest < 0 ? 0 : kept & ~(1U << rarest);
    }
    for (int at = 0; at < 64; at++) {
        int pixel = (area.y + at / 8) * picture->width + area.x + at % 8;
        if (!(kept >> picture->indices[pixel] & 1) ||
            (attempt->mode->pixel_width > 1 && picture->indices[pixel] != picture->indices[pixel ^ 1]))
            g_array_append_vals(marks, (Rect[]){image_origin_of_pixel(picture, pixel)}, 1);
    }
}

static bool has_pins(const Rules *rules)
{
    for (int colour = 0; colour < C64_COLOURS; colour++)
        if (rules->pins[colour])
            return true;
    return false;
}

static bool refuse(const Host *host, const Picture *picture, const CellSurvey *survey,
                   const ModeAttempt *nearest, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const BitmapMode *mode = nearest->mode;
    g_string_printf(text, "%d %s cannot be shown in %s, which allows ", nearest->clashes,
                    nearest->clashes == 1 ? "cell" : "cells", mode->name);
    if (mode->pixel_width > 1)
        g_string_append_printf(text, "pixels %d wide in ", mode->pixel_width);
    g_string_append_printf(text, "%d colours a cell", mode->code_count - mode->first_own_code);
    if (mode->has_background)
        g_string_append_printf(text, " and one background (%s %d, %s)",
                               count_bits(survey->rules->backgrounds) == 1 ? "given as" : "at best",
                               nearest->background, colour_name(nearest->background));
    if (has_pins(survey->rules))
        g_string_append(text, ", with the pinned colours in their slots");
    g_autofree char *remedy =
        picture->native || picture->screenshot.screen.width ||
                nearest->clashes * FEW_CLASHES <= survey->count ||
                picture->indexed->width != survey->picture->width
            ? NULL
            : remedy_find(survey->picture, rules_allow(survey->rules, &c64_modes[C64_MULTICOLOUR]),
                          rules_allow(survey->rules, &c64_modes[C64_HIRES]));
    if (remedy)
        return fail(error, "%s; %s", text->str, remedy);
    const char *them = nearest->clashes == 1 ? "it" : "them";
    g_string_append_printf(text, "; repaint %s%s, or give --reduce", them,
                           host->explain ? "" : " (--explain OUT.png marks the pixels)");
    if (picture->screenshot.screen.width)
        g_string_append_printf(text, ", or if it is a screenshot give --crop %d,%d",
                               picture->screenshot.screen.x, picture->screenshot.screen.y);

    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int number = 0, listed = 0; number < survey->count; number++) {
        if (!cell_clashes(survey, nearest, number))
            continue;
        if (host->explain)
            mark_strays(survey, nearest, number, marks);
        if (listed++ < CELLS_LISTED)
            describe_clash(text, survey, nearest, number);
    }
    if (nearest->clashes > CELLS_LISTED)
        g_string_append_printf(text, "\n  and %d more", nearest->clashes - CELLS_LISTED);
    (void)fail(error, "%s", text->str);
    suggest_scale(survey->picture, error);
    return host_explain(host, picture->original, marks);
}

// Of the modes that can show the art, the preferred one is taken, or else the first.
static bool choose_mode(const Host *host, const Picture *picture, const CellSurvey *survey, Fit *fit,
                        GError **error)
{
    const Rules *rules = survey->rules;
    const BitmapMode *preferred = rules->preferred;
    if (picture->native && !preferred)
        preferred = picture->native->picture->mode;
    ModeAttempt nearest = {c64_modes, .clashes = INT_MAX};
    int legal_modes = 0;
    for (const BitmapMode *mode = c64_modes; mode < c64_modes + C64_MODE_COUNT; mode++) {
        uint16_t backgrounds = rules_allow(rules, mode) ? try_mode(survey, mode, &nearest) : 0;
        if (backgrounds && (legal_modes++ == 0 || mode == preferred))
            *fit = (Fit){mode, backgrounds};
    }
    if (legal_modes == 0)
        return refuse(host, picture, survey, &nearest, error);
    if (rules->mode == MODE_GUESS)
        host_detail(host,
                    legal_modes > 1 ? "legal in both modes, and taken as %s; --mode overrides that"
                                    : "taken as %s",
                    fit->mode->name);
    return true;
}

bool rules_fit(const Host *host, const Rules *rules, const Picture *picture, const Image *bitmap, Fit *fit,
               GError **error)
{
    int count = bitmap->width / 8 * (bitmap->height / 8);
    g_autofree uint16_t *used = g_new(uint16_t, count);
    g_autofree bool *has_narrow_pixels = g_new(bool, count);
    for (int number = 0; number < count; number++) {
        used[number] = cell_colours_used(bitmap, number);
        has_narrow_pixels[number] = image_find_uneven_block(bitmap, cell_area(bitmap, number), 2, 1) >= 0;
    }
    CellSurvey survey = {rules, bitmap, count, used, has_narrow_pixels};
    host_explain(host, picture->original, NULL);
    return choose_mode(host, picture, &survey, fit, error) || blame(error, picture->path);
}
