#include "tools/c64/fit/glyphs.h"

#include "formats/bytes.h"
#include "lib/bits.h"

#include <string.h>

enum {
    OWN_CODE = 3,
    WIDE_FLAG = 8,
    MOST_LOOSE_TRIALS = 1 << 24,
    WHOLE_SHARE = 5040
};

Glyph glyph_read(const uint8_t *bytes)
{
    return read_le(bytes, 4) | (Glyph)read_le(bytes + 4, 4) << 32;
}

void glyph_write(uint8_t *bytes, Glyph glyph)
{
    write_le(bytes, 4, (uint32_t)glyph);
    write_le(bytes + 4, 4, (uint32_t)(glyph >> 32));
}

void cells_collect(const Image *indexed, RecordSet *arts, GArray *numbers)
{
    for (int cell = 0; cell < indexed->width / 8 * (indexed->height / 8); cell++) {
        CellArt art = {0};
        for (int bit = 0; bit < 64; bit++) {
            int colour = indexed->indices[cell_pixel_place(indexed, cell, bit)];
            art.pixels[colour] |= (uint64_t)1 << bit;
            art.used |= 1U << colour;
        }
        int number = record_set_intern(arts, &art);
        g_array_append_val(numbers, number);
    }
}

// The values of colour RAM that draw these pixels rightly.
static Ways inks_for(const Scheme *scheme, const CellArt *art, uint64_t pixels, uint32_t inks)
{
    if (!pixels)
        return scheme->own_colours;
    for (inks &= (uint32_t)art->used; inks; inks &= inks - 1)
        if (!(pixels & ~art->pixels[lowest_bit(inks)]))
            return inks & -inks;
    return 0;
}

Ways ways_to_show(const Scheme *scheme, const CellArt *art, Glyph glyph)
{
    const CharacterMode *mode = scheme->mode;
    Ways ways = 0;
    // In ECM, both of a cell's colours may be those of registers.
    bool has_no_ink = count_bits((uint32_t)art->used) == 2 && !(art->used & scheme->narrow_inks);
    uint32_t inks = has_no_ink ? scheme->own_colours : scheme->narrow_inks;
    for (int bank = 0; mode->has_narrow_cells && bank * mode->codes < MAX_CHARACTERS; bank++)
        if (!(~glyph & ~art->pixels[scheme->registers[bank]]))
            ways |= inks_for(scheme, art, glyph, inks) << C64_COLOURS * bank;
    if (!mode->mcm)
        return ways;
    for (int code = 0; code < OWN_CODE; code++)
        if (glyph_wide_pixels(glyph, code) & ~art->pixels[scheme->registers[code]])
            return ways;
    return ways | inks_for(scheme, art, glyph_wide_pixels(glyph, OWN_CODE), scheme->wide_inks) << WIDE_FLAG;
}

typedef struct {
    const Scheme *scheme;
    const CellArt *art;
    Glyph *glyphs;
    int count;
} Renderings;

static void offer(Renderings *list, Glyph glyph)
{
    for (int at = 0; at < list->count; at++)
        if (list->glyphs[at] == glyph)
            return;
    if (list->count < MAX_RENDERINGS && ways_to_show(list->scheme, list->art, glyph))
        list->glyphs[list->count++] = glyph;
}

static void offer_wide(Renderings *list, uint32_t colours_left, Glyph glyph, bool has_own)
{
    if (!colours_left) {
        offer(list, glyph);
        return;
    }
    int colour = lowest_bit(colours_left);
    for (unsigned code = 0; code <= OWN_CODE; code++)
        if (code == OWN_CODE ? !has_own : list->scheme->registers[code] == colour)
            offer_wide(list, colours_left & (colours_left - 1),
                       glyph | (list->art->pixels[colour] & GLYPH_LOW_BITS) * code,
                       has_own || code == OWN_CODE);
}

int list_renderings(const Scheme *scheme, const CellArt *art, Glyph glyphs[MAX_RENDERINGS])
{
    Renderings list = {scheme, art, glyphs};
    if (scheme->mode->mcm)
        offer_wide(&list, (uint32_t)art->used, 0, false);
    if (scheme->mode->has_narrow_cells && count_bits((uint32_t)art->used) <= 2) {
        uint64_t pixels = art->pixels[lowest_bit((uint32_t)art->used)];
        offer(&list, ~pixels);
        offer(&list, pixels);
    }
    return list.count;
}

// For each cell, the numbers of the candidates that can show it, end to end.
typedef struct {
    RecordSet *candidates;
    GArray *choices;
    int *starts; // one more than there are cells
} Choices;

static void choices_clear(Choices *all)
{
    record_set_free(all->candidates);
    g_array_unref(all->choices);
    g_free(all->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

// How many cells show each colour.
static void count_colours(const RecordSet *arts, int counts[C64_COLOURS])
{
    for (int cell = 0; cell < arts->count; cell++)
        for (uint32_t left = (uint32_t)((const CellArt *)record_set_get(arts, cell))->used; left;
             left &= left - 1)
            counts[lowest_bit(left)] += arts->uses[cell];
}

// Puts first the rendering that needs no colour RAM, or else the one whose registers draw the commonest
// colours.
static void put_plainest_first(const Scheme *scheme, const CellArt *art, const int *colour_counts,
                               Glyph *glyphs, int count)
{
    for (int at = 0, least = INT_MAX; at < count; at++) {
        Ways ways = ways_to_show(scheme, art, glyphs[at]);
        uint32_t colours = (uint32_t)(ways | ways >> 16 | ways >> 32 | ways >> 48) & UINT16_MAX;
        int need = count_bits(colours) > 2
                       ? 0
                       : colour_counts[lowest_bit(colours) % (scheme->mode->mcm ? WIDE_FLAG : C64_COLOURS)];
        glyphs[0] = need < least ? glyphs[at] : glyphs[0];
        least = MIN(least, need);
    }
}

static Choices list_choices(const Scheme *scheme, const RecordSet *arts, Cover cover)
{
    int colour_counts[C64_COLOURS] = {0};
    count_colours(arts, colour_counts);
    Choices all = {record_set_new(sizeof(Glyph)), g_array_new(FALSE, FALSE, sizeof(int)),
                   g_new0(int, arts->count + 1)};
    for (int cell = 0; cell < arts->count; cell++) {
        Glyph glyphs[MAX_RENDERINGS];
        int count = list_renderings(scheme, record_set_get(arts, cell), glyphs);
        if (cover == COVER_PLAIN)
            put_plainest_first(scheme, record_set_get(arts, cell), colour_counts, glyphs, count);
        for (int at = 0; at < (cover == COVER_PLAIN ? 1 : count); at++) {
            int number = record_set_intern(all.candidates, &glyphs[at]);
            g_array_append_val(all.choices, number);
        }
        all.starts[cell + 1] = (int)all.choices->len;
    }
    if (cover != COVER_FEWEST || (int64_t)arts->count * all.candidates->count > MOST_LOOSE_TRIALS)
        return all;
    g_array_set_size(all.choices, 0);
    for (int cell = 0; cell < arts->count; cell++) {
        for (int number = 0; number < all.candidates->count; number++)
            if (ways_to_show(scheme, record_set_get(arts, cell),
                             *(const Glyph *)record_set_get(all.candidates, number)))
                g_array_append_val(all.choices, number);
        all.starts[cell + 1] = (int)all.choices->len;
    }
    return all;
}

static const int *choices_of(const Choices *all, int cell)
{
    return &g_array_index(all->choices, int, all->starts[cell]);
}

static int count_taken(const Choices *all, int cell, const bool *is_taken)
{
    int count = 0;
    for (const int *choice = choices_of(all, cell); choice < choices_of(all, cell + 1); choice++)
        count += is_taken[*choice];
    return count;
}

// Takes for each cell in turn, unless it has a character, the one that most cells could use.
static int take_commonest(const Choices *all, int cells, bool *is_taken)
{
    int count = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (count_taken(all, cell, is_taken))
            continue;
        int best = *choices_of(all, cell);
        for (const int *choice = choices_of(all, cell); choice < choices_of(all, cell + 1); choice++)
            best = all->candidates->uses[*choice] > all->candidates->uses[best] ? *choice : best;
        is_taken[best] = true;
        count++;
    }
    return count;
}

int estimate_characters(const Scheme *scheme, const RecordSet *arts)
{
    g_auto(Choices) all = list_choices(scheme, arts, COVER_FEW);
    g_autofree bool *is_taken = g_new0(bool, all.candidates->count);
    return take_commonest(&all, arts->count, is_taken);
}

// The cell with the fewest choices goes first, and takes the one that does most for the others. A cell with
// few choices counts for more. False if every cell has a character.
static bool take_best(const Choices *all, int cells, bool *is_taken, bool *is_shown, int *worth)
{
    memset(worth, 0, (size_t)all->candidates->count * sizeof *worth);
    int hardest = -1;
    int fewest = INT_MAX;
    for (int cell = 0; cell < cells; cell++) {
        int count = all->starts[cell + 1] - all->starts[cell];
        is_shown[cell] = is_shown[cell] || count_taken(all, cell, is_taken);
        for (int at = 0; !is_shown[cell] && at < count; at++)
            worth[choices_of(all, cell)[at]] += WHOLE_SHARE / count;
        hardest = !is_shown[cell] && count < fewest ? cell : hardest;
        fewest = hardest == cell ? count : fewest;
    }
    if (hardest < 0)
        return false;
    int best = *choices_of(all, hardest);
    for (const int *choice = choices_of(all, hardest); choice < choices_of(all, hardest + 1); choice++)
        best = worth[*choice] > worth[best] ? *choice : best;
    is_taken[best] = true;
    return true;
}

static bool is_needed(const Choices *all, int cells, const bool *is_taken, int number)
{
    for (int cell = 0; cell < cells; cell++)
        for (const int *choice = choices_of(all, cell); choice < choices_of(all, cell + 1); choice++)
            if (*choice == number && count_taken(all, cell, is_taken) == 1)
                return true;
    return false;
}

GArray *cover_cells(const Scheme *scheme, const RecordSet *arts, Cover cover)
{
    g_auto(Choices) all = list_choices(scheme, arts, cover);
    int count = all.candidates->count;
    g_autofree bool *is_taken = g_new0(bool, count);
    g_autofree bool *is_shown = g_new0(bool, arts->count);
    g_autofree int *worth = g_new(int, count);
    while (take_best(&all, arts->count, is_taken, is_shown, worth))
        continue;
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    for (int number = 0; number < count; number++) {
        is_taken[number] = is_taken[number] && is_needed(&all, arts->count, is_taken, number);
        if (is_taken[number])
            g_array_append_vals(glyphs, record_set_get(all.candidates, number), 1);
    }
    return glyphs;
}
