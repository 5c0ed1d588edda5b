// A sprite hides every pixel of its colour in its area, and what lies beneath those is free. A cell's fault
// is the number of its other pixels that the bitmap still cannot show. A beam search adds sprites from left
// to right: each must do all that its colour can for the first cell that has a fault, and is placed to do the
// most for the others.
#include "tools/c64/fit/overlay.h"

#include "lib/bits.h"
#include "tools/c64/fit/glyphs.h"

enum {
    BEAM_WIDTH = 12,
    SCHEMES_TRIED = 3,
    MOST_CELLS = MAX_PIECES * 4 * 4, // that sprites can touch
    FAULTY_CELL_COST = 4
};

typedef struct {
    int cell;
    CellArt art;
} Clash;

// A mode and a background, and the cells that they cannot show, column by column.
typedef struct {
    const Rules *rules;
    const BitmapMode *mode;
    int background;
    int count, faults;
    Clash clashes[MOST_CELLS];
} Lifting;

typedef struct {
    int count, cost;
    OverlaySprite sprites[MAX_PIECES];
    uint64_t hidden[MOST_CELLS];
} Covering;

typedef struct {
    int count;
    Covering covers[BEAM_WIDTH];
} CoverBeam;

static uint64_t other_halves(uint64_t pixels)
{
    return (pixels & GLYPH_LOW_BITS) << 1 | (pixels >> 1 & GLYPH_LOW_BITS);
}

static uint32_t visible_colours(const CellArt *art, uint64_t hidden)
{
    uint32_t visible = 0;
    for (uint32_t left = (uint32_t)art->used; left; left &= left - 1)
        visible |= art->pixels[lowest_bit(left)] & ~hidden ? left & -left : 0;
    return visible;
}

static bool has_room(const Lifting *lifting, uint32_t colours)
{
    return rules_hold_slots(lifting->rules, lifting->mode, lifting->background, (uint16_t)colours,
                            (CellColours){0});
}

static int count_faults(const Lifting *lifting, const CellArt *art, uint64_t hidden)
{
    uint32_t visible = visible_colours(art, hidden);
    int faults = 0;
    for (uint32_t left = lifting->mode->pixel_width > 1 ? visible : 0; left; left &= left - 1) {
        uint64_t pixels = art->pixels[lowest_bit(left)];
        faults += count_long_bits(pixels & ~hidden & other_halves(~pixels & ~hidden) & GLYPH_LOW_BITS);
    }
    visible &= ~((uint32_t)lifting->mode->has_background << lifting->background);
    while (visible && !has_room(lifting, visible)) {
        int rarest = INT_MAX;
        for (uint32_t left = visible; left; left &= left - 1)
            rarest = MIN(rarest, count_long_bits(art->pixels[lowest_bit(left)] & ~hidden) * C64_COLOURS +
                                     lowest_bit(left));
        faults += rarest / C64_COLOURS;
        visible &= ~(1U << rarest % C64_COLOURS);
    }
    return faults;
}

static int cost_of(const Lifting *lifting, const Clash *clash, uint64_t hidden)
{
    int faults = count_faults(lifting, &clash->art, hidden);
    return faults ? faults + FAULTY_CELL_COST : 0;
}

static uint64_t pixels_under(const Clash *clash, OverlaySprite sprite)
{
    int left = sprite.x - clash->cell % C64_SCREEN_COLUMNS * 8;
    int top = sprite.y - clash->cell / C64_SCREEN_COLUMNS * 8;
    if (left >= 8 || left <= -SPRITE_PIXELS || top >= 8 || top <= -SPRITE_LINES)
        return 0;
    uint64_t line = 0xffU >> MAX(left, 0) & 0xffU << MAX(8 - SPRITE_PIXELS - left, 0) & 0xff;
    uint64_t lines = UINT64_MAX << 8 * MAX(top, 0) & UINT64_MAX >> 8 * MAX(8 - SPRITE_LINES - top, 0);
    return clash->art.pixels[sprite.colour] & line * 0x0101010101010101U & lines;
}

static void beam_offer(CoverBeam *beam, const Lifting *lifting, const Covering *before, OverlaySprite sprite)
{
    int cost = before->cost;
    uint64_t hidden[MOST_CELLS];
    for (int at = 0; at < lifting->count; at++) {
        const Clash *clash = &lifting->clashes[at];
        hidden[at] = before->hidden[at] | pixels_under(clash, sprite);
        if (hidden[at] != before->hidden[at])
            cost += cost_of(lifting, clash, hidden[at]) - cost_of(lifting, clash, before->hidden[at]);
    }
    // Covers of one cost are mostly the same but for a shift.
    Covering *worst = beam->covers;
    for (Covering *cover = beam->covers; cover < beam->covers + beam->count; cover++) {
        if (cover->cost == cost)
            return;
        worst = cover->cost > worst->cost ? cover : worst;
    }
    if (beam->count == BEAM_WIDTH && cost > worst->cost)
        return;
    Covering *cover = beam->count < BEAM_WIDTH ? &beam->covers[beam->count++] : worst;
    *cover = *before;
    cover->cost = cost;
    cover->sprites[cover->count++] = sprite;
    memcpy(cover->hidden, hidden, (size_t)lifting->count * sizeof *hidden);
}

static void extend(const Lifting *lifting, const Covering *cover, CoverBeam *next)
{
    int first = 0;
    while (!cost_of(lifting, &lifting->clashes[first], cover->hidden[first]))
        first++;
    const Clash *clash = &lifting->clashes[first];
    uint64_t hidden = cover->hidden[first];
    int left = clash->cell % C64_SCREEN_COLUMNS * 8;
    int top = clash->cell / C64_SCREEN_COLUMNS * 8;
    for (uint32_t colours = visible_colours(&clash->art, hidden); colours; colours &= colours - 1) {
        int least = cost_of(lifting, clash, hidden | clash->art.pixels[lowest_bit(colours)]);
        if (least >= cost_of(lifting, clash, hidden))
            continue;
        for (int x = MIN(left + 7, C64_WIDTH - SPRITE_PIXELS); x >= MAX(left - SPRITE_PIXELS + 1, 0); x--) {
            for (int y = MAX(top - SPRITE_LINES + 1, 0); y <= MIN(top + 7, C64_HEIGHT - SPRITE_LINES); y++) {
                OverlaySprite sprite = {x, y, lowest_bit(colours)};
                if (cost_of(lifting, clash, hidden | pixels_under(clash, sprite)) <= least)
                    beam_offer(next, lifting, cover, sprite);
            }
        }
    }
}

// Replaces `best` if it finds a cover with fewer sprites.
static bool find_cover(const Lifting *lifting, Covering *best)
{
    g_autofree CoverBeam *beams = g_new0(CoverBeam, 2);
    beams[0].count = 1;
    beams[0].covers->cost = lifting->faults + FAULTY_CELL_COST * lifting->count;
    for (int sprites = 1; sprites < best->count; sprites++) {
        beams[1].count = 0;
        for (int at = 0; at < beams[0].count; at++)
            extend(lifting, &beams[0].covers[at], &beams[1]);
        for (int at = 0; at < beams[1].count; at++) {
            if (beams[1].covers[at].cost == 0) {
                *best = beams[1].covers[at];
                return true;
            }
        }
        beams[0] = beams[1];
    }
    return false;
}

static bool list_clashes(Lifting *lifting, const RecordSet *arts, const GArray *numbers)
{
    for (int at = 0; at < C64_SCREEN_CELLS; at++) {
        int cell = at % C64_SCREEN_ROWS * C64_SCREEN_COLUMNS + at / C64_SCREEN_ROWS;
        const CellArt *art = record_set_get(arts, g_array_index(numbers, int, cell));
        int faults = count_faults(lifting, art, 0);
        if (faults && lifting->count == MOST_CELLS)
            return false;
        if (faults)
            lifting->clashes[lifting->count++] = (Clash){cell, *art};
        lifting->faults += faults;
    }
    return lifting->count > 0;
}

static int fewest_faults_first(const void *left, const void *right)
{
    return ((const Lifting *)left)->faults - ((const Lifting *)right)->faults;
}

static GArray *list_liftings(const Rules *rules, const Image *art)
{
    g_autoptr(RecordSet) arts = record_set_new(sizeof(CellArt));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    cells_collect(art, arts, numbers);
    GArray *liftings = g_array_new(FALSE, FALSE, sizeof(Lifting));
    for (const BitmapMode *mode = c64_modes; mode < c64_modes + C64_MODE_COUNT; mode++) {
        for (uint32_t left = mode->has_background ? rules->backgrounds : 1; left && rules_allow(rules, mode);
             left &= left - 1) {
            Lifting lifting = {rules, mode, lowest_bit(left)};
            if (list_clashes(&lifting, arts, numbers))
                g_array_append_val(liftings, lifting);
        }
    }
    g_array_sort(liftings, fewest_faults_first);
    return liftings;
}

// A hidden pixel takes the colour of its visible half. Without one it keeps its own, if the cell has room for
// that.
static void paint_beneath(const Lifting *lifting, const Clash *clash, uint64_t hidden, const Image *art,
                          Image *beneath)
{
    uint32_t kept = visible_colours(&clash->art, hidden);
    int fill = kept ? lowest_bit(kept) : lifting->background;
    kept |= 1U << fill;
    int width = lifting->mode->pixel_width;
    for (int bit = 0; bit < 64; bit += width) {
        int shown = hidden >> bit & 1 ? bit + width - 1 : bit;
        int colour = art->indices[cell_pixel_place(art, clash->cell, shown)];
        colour = has_room(lifting, kept | 1U << colour) ? colour : fill;
        kept |= 1U << colour;
        for (int half = bit; half < bit + width; half++)
            beneath->indices[cell_pixel_place(art, clash->cell, half)] = (uint8_t)colour;
    }
}

Overlay *overlay_find(const Rules *rules, const Image *art)
{
    if (art->width != C64_WIDTH || art->height != C64_HEIGHT)
        return NULL;
    g_autoptr(GArray) liftings = list_liftings(rules, art);
    Covering cover = {.count = MAX_PIECES + 1};
    const Lifting *best = NULL;
    for (guint at = 0; at < MIN(liftings->len, SCHEMES_TRIED); at++)
        best = find_cover(&g_array_index(liftings, Lifting, at), &cover)
                   ? &g_array_index(liftings, Lifting, at)
                   : best;
    Image *beneath = best ? image_copy(art, NULL) : NULL;
    if (!beneath)
        return NULL;
    for (int at = 0; at < best->count; at++)
        paint_beneath(best, &best->clashes[at], cover.hidden[at], art, beneath);
    image_apply_palette(beneath, NULL);
    Overlay overlay = {beneath, {best->mode, (uint16_t)(1U << best->background)}, cover.count};
    memcpy(overlay.sprites, cover.sprites, sizeof cover.sprites);
    return g_memdup2(&overlay, sizeof overlay);
}

void overlay_free(Overlay *overlay)
{
    image_free(overlay->beneath);
    g_free(overlay);
}
