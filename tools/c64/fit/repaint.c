#include "tools/c64/fit/repaint.h"

#include "lib/bits.h"
#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "lib/reduce/repaintings.h"
#include "tools/c64/read/remedy.h"
#include "tools/c64/stream_plan.h"

enum {
    LEFT_WIDTH = 8 * LEFT_COLUMNS,
    RIGHT_WIDTH = VIEW_WIDTH - LEFT_WIDTH - C64_WIDTH,
    SPRITE_WIDTH = 24
};

// Some columns of the picture side by side, as art for the engine.
typedef struct {
    Art *art;
    int *entries;
} Strip;

static void strip_clear(Strip *strip)
{
    g_clear_pointer(&strip->art, art_free);
    g_free(strip->entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Strip, strip_clear)

// The strip begins at `left`, and after `gap_at` pixels skips `gap`.
static bool strip_cut(const Unfitted *unfitted, int left, int width, int gap_at, int gap, Strip *strip,
                      GError **error)
{
    const Image *whole = unfitted->picture;
    Image *picture =
        image_resample(whole, (Rect){left, 0, width, whole->height}, width, whole->height, error);
    if (picture && gap)
        image_paste(picture, gap_at, 0, whole, (Rect){left + gap_at + gap, 0, width - gap_at, whole->height},
                    false);
    const Art *art = strip->art = picture ? art_new(NULL, picture, &(Import){0}, error) : NULL;
    if (!art)
        return false;
    strip->entries = g_new(int, (size_t)art->colour_count);
    for (int number = 0; number < art->colour_count; number++) {
        int x = art->colours[number].first_pixel % width;
        int y = art->colours[number].first_pixel / width;
        strip->entries[number] =
            (int)unfitted->numbers[y * whole->width + left + x + (x >= gap_at ? gap : 0)];
    }
    return true;
}

// A reserved colour is in every cell, as the background is. Colours that are pinned to one slot cannot meet.
static ColourRules rules_for(const Rules *asked, const BitmapMode *mode, const Colour *palette)
{
    ColourRules rules = {palette,
                         C64_COLOURS,
                         mode->pixel_width,
                         mode->has_background,
                         .never_shared = (uint16_t)~asked->backgrounds,
                         .own_colours = mode->code_count - mode->first_own_code,
                         .cell_width = 8,
                         .cell_height = 8};
    for (int colour = 0; colour < C64_COLOURS; colour++) {
        if (asked->reserved >> colour & 1 && rules.own_colours) {
            rules.given[rules.given_count++] = colour;
            rules.shared_colours++;
            rules.own_colours--;
        }
        for (int other = 0; asked->pins[colour] && other < C64_COLOURS; other++)
            rules.rivals[colour] |=
                (uint16_t)((other != colour && asked->pins[other] == asked->pins[colour]) << other);
    }
    return rules;
}

// How many pixels mending would change; G_MAXUINT if that is more than slips.
static bool count_changes(const Strip *strip, const ColourRules *rules, guint *changes, GError **error)
{
    *changes = G_MAXUINT;
    if (!reduce_may_mend(strip->art, strip->entries))
        return true;
    g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(Image) mended = mend_art(strip->art, strip->entries, rules, changed, error);
    *changes = reduce_is_slight(strip->art, (int)changed->len) ? changed->len : G_MAXUINT;
    return mended != NULL;
}

// The mode in which the art is nearest to legal. If it is near in none, the first that is allowed.
static const BitmapMode *choose_mode(const Host *host, const Rules *asked, const Strip *strip,
                                     const Colour *palette, GError **error)
{
    const BitmapMode *best = NULL;
    guint fewest = G_MAXUINT;
    for (const BitmapMode *mode = c64_modes; mode < c64_modes + C64_MODE_COUNT; mode++) {
        if (!rules_allow(asked, mode))
            continue;
        ColourRules rules = rules_for(asked, mode, palette);
        guint changes;
        if (!count_changes(strip, &rules, &changes, error))
            return NULL;
        best = !best || changes < fewest ? mode : best;
        fewest = MIN(fewest, changes);
    }
    g_autofree char *remedy =
        fewest == G_MAXUINT && strip->art->colour_count <= C64_COLOURS
            ? remedy_find(strip->art->picture, rules_allow(asked, &c64_modes[C64_MULTICOLOUR]),
                          rules_allow(asked, &c64_modes[C64_HIRES]))
            : NULL;
    if (remedy)
        host_note(host, "%s, without --reduce", remedy);
    return best;
}

// Each sprite of the border has a colour of its own, beside the background and two that they share. Fitting
// leaves that aside, since it would show as upright stripes.
static Image *reduce_border(const Host *host, const Settings *settings, const Strip *strip, ColourRules rules,
                            uint16_t backgrounds, BorderColours *border, GError **error)
{
    Image *best = NULL;
    rules.given_count = 1;
    ColourRules by_sprite = rules;
    by_sprite.shared_colours = MAX_CODES - 1;
    by_sprite.own_colours = 1;
    by_sprite.cell_width = SPRITE_WIDTH;
    by_sprite.cell_height = strip->art->height;
    guint fewest = G_MAXUINT;
    for (uint32_t left = backgrounds; left; left &= left - 1) {
        ColourRules trial = by_sprite;
        trial.given[0] = lowest_bit(left);
        guint changes;
        if (!count_changes(strip, &trial, &changes, error))
            return NULL;
        by_sprite = changes < fewest || left == backgrounds ? trial : by_sprite;
        fewest = MIN(fewest, changes);
    }
    if (!reduce_try_mending(host, strip->art, strip->entries, &by_sprite, &best, error) || best)
        return best;
    bool follows = border->count && backgrounds >> border->colours[0] & 1;
    rules.given_count = follows ? border->count : 1;
    memcpy(rules.given, border->colours, sizeof border->colours);
    rules.given[0] = follows ? border->colours[0] : lowest_bit(backgrounds);
    Host hushed = host_hushed(host);
    best = reduce_art(&hushed, &settings->shared, strip->art, NULL, &rules, error);
    uint32_t used = 0;
    for (int at = 0; best && at < best->width * best->height; at++)
        used |= 1U << best->indices[at];
    *border = (BorderColours){1, {rules.given[0]}};
    for (uint32_t left = used & ~(1U << rules.given[0]); left; left &= left - 1)
        border->colours[border->count++] = lowest_bit(left);
    host_note(host, "--reduce repainted the side borders, whose sprites have four colours in all");
    return best;
}

// Borders that are not shown, or are in hires, only get the nearest colours.
static Image *add_border(const Host *host, const Settings *settings, const Unfitted *unfitted,
                         const Image *bitmap, BorderColours *border, GError **error)
{
    Host hushed = host_hushed(host);
    Fit fit;
    g_auto(Strip) strip = {0};
    if (!rules_fit(&hushed, &settings->rules, &(Picture){.indexed = (Image *)bitmap}, bitmap, &fit, error) ||
        !strip_cut(unfitted, 0, LEFT_WIDTH + RIGHT_WIDTH, LEFT_WIDTH, C64_WIDTH, &strip, error))
        return NULL;
    bool is_narrow =
        image_find_uneven_block(bitmap, image_area(bitmap), 2, 1) >= 0 || settings->rules.mode == C64_HIRES;
    ColourRules rules = {unfitted->palette, C64_COLOURS, 2, MAX_CODES};
    ColourRules any = {unfitted->palette, C64_COLOURS, 1, C64_COLOURS};
    g_autoptr(Image) sides =
        settings->borders == BORDERS_CLOSED || is_narrow
            ? reduce_art(&hushed, &settings->shared, strip.art, strip.entries, &any, error)
            : reduce_border(host, settings, &strip, rules, fit.backgrounds, border, error);
    Image *whole = sides ? repainted_picture_new(unfitted->picture, &rules, error) : NULL;
    if (whole) {
        image_paste(whole, 0, 0, sides, (Rect){0, 0, LEFT_WIDTH, whole->height}, false);
        image_paste(whole, LEFT_WIDTH, 0, bitmap, image_area(bitmap), false);
        image_paste(whole, LEFT_WIDTH + C64_WIDTH, 0, sides,
                    (Rect){LEFT_WIDTH, 0, RIGHT_WIDTH, whole->height}, false);
    }
    return whole;
}

// Fitting takes multicolour unless the user's mode has none.
static ColourRules character_rules(const CharacterRules *asked, const Colour *palette)
{
    bool mcm = asked->mode == CHARACTER_MODES ? !asked->set : character_modes[asked->mode].mcm;
    return (ColourRules){palette,
                         C64_COLOURS,
                         1 + mcm,
                         mcm ? MAX_CODES - 1 : 1,
                         .never_own = mcm ? UINT8_MAX << 8 : 0,
                         .own_colours = 1,
                         .cell_width = 8,
                         .cell_height = 8,
                         .is_tiled = true};
}

// The whole sheet gets the colours of one sprite or, as one would leave only a silhouette, of two in hires.
static ColourRules sprite_rules(const Settings *settings, const Colour *palette)
{
    bool mcm = settings->rules.mode != C64_HIRES;
    return (ColourRules){palette, C64_COLOURS, 1 + mcm, mcm ? MAX_CODES - 1 : MIN(settings->most_sprites, 2),
                         .is_tiled = true};
}

// Both frames get one screen, so a cell has three colours.
static ColourRules interlace_rules(const Rules *asked, const Colour *palette)
{
    ColourRules rules = rules_for(asked, &c64_modes[C64_MULTICOLOUR], palette);
    rules.pixel_width = 1;
    return rules;
}

// Colour RAM is left out, so a line of a cell has two colours.
static ColourRules fli_rules(const Rules *asked, const Colour *palette)
{
    ColourRules rules = rules_for(asked, &c64_modes[C64_MULTICOLOUR], palette);
    rules.own_colours = 2;
    rules.cell_height = 1;
    return rules;
}

static ColourRules with_given(ColourRules rules, const GivenColours *given)
{
    for (int place = 0; place < MIN(given->count, rules.shared_colours); place++)
        if (given->colours[place] != NO_COLOUR)
            rules.given[rules.given_count++] = given->colours[place];
    return rules;
}

// For what ColourRules can only come near. Art in the C64's colours only loses its strays here, as a later
// stage merges characters, takes more sprites or mends cells.
static Image *reduce_roughly(const Host *host, const Settings *settings, const Unfitted *unfitted,
                             ColourRules rules, GError **error)
{
    int width = unfitted->picture->width;
    g_auto(Strip) strip = {0};
    if (!strip_cut(unfitted, 0, width, width, 0, &strip, error))
        return NULL;
    ColourRules any = {unfitted->palette, C64_COLOURS, 1 + (settings->kind == KIND_FLI), C64_COLOURS};
    return reduce_art(host, &settings->shared, strip.art, strip.entries,
                      reduce_may_mend(strip.art, strip.entries) ? &any : &rules, error);
}

static Image *reduce_whole(const Host *host, const Settings *settings, const Unfitted *unfitted,
                           BorderColours *border, GError **error)
{
    const Colour *palette = unfitted->palette;
    if (settings->kind == KIND_CHARACTERS || settings->animates_characters)
        return reduce_roughly(
            host, settings, unfitted,
            with_given(character_rules(&settings->characters, palette), &settings->characters.given), error);
    if (settings->kind == KIND_SPRITES)
        return reduce_roughly(host, settings, unfitted,
                              with_given(sprite_rules(settings, palette), &settings->sprite_colours), error);
    if (settings->kind == KIND_INTERLACE)
        return reduce_roughly(host, settings, unfitted, interlace_rules(&settings->rules, palette), error);
    if (settings->kind == KIND_FLI)
        return reduce_roughly(host, settings, unfitted, fli_rules(&settings->rules, palette), error);
    bool has_border = settings->kind == KIND_STREAM && unfitted->picture->width == VIEW_WIDTH;
    int width = has_border ? C64_WIDTH : unfitted->picture->width;
    g_auto(Strip) strip = {0};
    Rules asked = settings->rules;
    if (has_border && border->count)
        asked.backgrounds = (uint16_t)(1U << border->colours[0]);
    const BitmapMode *mode = strip_cut(unfitted, has_border ? LEFT_WIDTH : 0, width, width, 0, &strip, error)
                                 ? choose_mode(host, &asked, &strip, unfitted->palette, error)
                                 : NULL;
    if (!mode)
        return NULL;
    ColourRules rules = rules_for(&asked, mode, palette);
    rules.is_tiled = settings->kind == KIND_ANIMATION;
    g_autoptr(Image) bitmap = reduce_art(host, &settings->shared, strip.art, strip.entries, &rules, error);
    return bitmap && has_border ? add_border(host, settings, unfitted, bitmap, border, error)
                                : g_steal_pointer(&bitmap);
}

Image *repaint_picture(const Host *host, const Settings *settings, const Unfitted *unfitted,
                       BorderColours *border, GError **error)
{
    g_autoptr(Image) picture = NULL;
    if (!repainting_recall(host, MAIN_REPAINTING, unfitted->picture, &picture, error) ||
        (!picture && !(picture = reduce_whole(host, settings, unfitted, border, error))))
        return NULL;
    picture->palette_size = C64_COLOURS + (settings->kind == KIND_SPRITES);
    if (!picture->indices)
        return fail_null(error, "the manifest is damaged: its repainted picture has no palette");
    return image_apply_palette(picture, error) &&
                   repainting_keep(host, MAIN_REPAINTING, unfitted->picture, picture, error)
               ? g_steal_pointer(&picture)
               : NULL;
}
