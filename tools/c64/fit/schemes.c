#include "tools/c64/fit/schemes.h"

#include "lib/bits.h"
#include "tools/c64/read/picture.h"

#include <string.h>

enum {
    MOST_CELLS_LISTED = 20,
    HOPELESS = 4 * MAX_CHARACTERS // an estimate that no cover will bring within the limit
};

CellList cell_list_of(const GPtrArray *pictures, GBytes *given_set)
{
    CellList cells = {pictures, record_set_new(sizeof(CellArt)), g_array_new(FALSE, FALSE, sizeof(int))};
    for (guint at = 0; at < pictures->len; at++)
        cells_collect(((const Picture *)pictures->pdata[at])->indexed, cells.arts, cells.numbers);
    if (!given_set)
        return cells;
    cells.given_set = g_array_new(FALSE, FALSE, sizeof(Glyph));
    for (size_t at = 0; at < g_bytes_get_size(given_set); at += GLYPH_BYTES) {
        Glyph glyph = glyph_read((const uint8_t *)g_bytes_get_data(given_set, NULL) + at);
        g_array_append_val(cells.given_set, glyph);
    }
    return cells;
}

void cell_list_clear(CellList *cells)
{
    record_set_free(cells->arts);
    g_array_unref(cells->numbers);
    g_clear_pointer(&cells->given_set, g_array_unref);
}

typedef struct {
    Scheme scheme;
    int characters; // estimated
    int rank;       // the lowest is tried first
} Candidate;

typedef struct {
    const CharacterRules *rules;
    const CellList *cells;
    uint32_t colours; // in the art
    GArray *legal;    // of Candidate, in the mode that is being tried

    // The nearest misses, for a refusal
    Scheme least_wrong, least_crowded;
    int wrong_cells, excess, needed;
} SchemeSearch;

static bool can_show(const SchemeSearch *search, const Scheme *scheme, const CellArt *art)
{
    const GArray *set = search->cells->given_set;
    Glyph glyphs[MAX_RENDERINGS];
    if (!list_renderings(scheme, art, glyphs))
        return false;
    for (int code = 0; set && code < MIN((int)set->len, scheme->mode->codes); code++)
        if (!search->rules->reserved.has[code] && ways_to_show(scheme, art, g_array_index(set, Glyph, code)))
            return true;
    return !set;
}

static int count_pixels(const RecordSet *arts, int colour)
{
    int count = 0;
    for (int number = 0; number < arts->count; number++)
        count += arts->uses[number] *
                 count_long_bits(((const CellArt *)record_set_get(arts, number))->pixels[colour]);
    return count;
}

static void try_scheme(SchemeSearch *search, const Scheme *scheme)
{
    const RecordSet *arts = search->cells->arts;
    int wrong = 0;
    for (int number = 0; number < arts->count && wrong < MAX(search->wrong_cells, 1); number++)
        wrong += can_show(search, scheme, record_set_get(arts, number)) ? 0 : arts->uses[number];
    if (wrong < search->wrong_cells) {
        search->wrong_cells = wrong;
        search->least_wrong = *scheme;
    }
    if (wrong)
        return;
    // Art that is far past the limit has many schemes, and is slow to count.
    const Candidate *first = search->legal->len ? &g_array_index(search->legal, Candidate, 0) : NULL;
    if (first && first->characters > HOPELESS * MAX_REGISTERS)
        return;
    Candidate candidate = {*scheme, estimate_characters(scheme, arts)};
    // A font's background is its commonest colour, or it might come out as a negative.
    candidate.rank = search->rules->order == CODES_BY_CELL ? -count_pixels(arts, scheme->registers[0])
                                                           : candidate.characters;
    g_array_append_val(search->legal, candidate);
}

static int given_colour(const CharacterRules *rules, int place)
{
    return place < rules->given.count ? rules->given.colours[place] : NO_COLOUR;
}

// Free registers that do the same work take rising colours, since their order changes nothing.
static void try_registers(SchemeSearch *search, Scheme *scheme, int place, int least)
{
    if (place >= MIN(scheme->mode->registers, MAX_REGISTERS)) {
        try_scheme(search, scheme);
        return;
    }
    int given = given_colour(search->rules, place);
    bool is_apart = given != NO_COLOUR || (place == 0 && scheme->mode->mcm);
    uint32_t free_colours = search->colours >> least << least;
    for (uint32_t left = given == NO_COLOUR ? free_colours : 1U << given; left; left &= left - 1) {
        scheme->registers[place] = (uint8_t)lowest_bit(left);
        try_registers(search, scheme, place + 1, is_apart ? least : lowest_bit(left));
    }
}

// A colour that the user gave to a register is drawn only from there, wherever that register can draw it.
static Scheme scheme_for(const CharacterRules *rules, const CharacterMode *mode)
{
    int own = given_colour(rules, mode->registers);
    Scheme scheme = {mode, .own_colours = (uint16_t)((own == NO_COLOUR ? UINT16_MAX : 1U << own) &
                                                     (mode->mcm ? UINT8_MAX : UINT16_MAX))};
    scheme.narrow_inks = scheme.wide_inks = scheme.own_colours;
    for (int place = 0; place < mode->registers; place++) {
        uint32_t held = 1U << given_colour(rules, place);
        scheme.wide_inks &= (uint16_t)~held;
        scheme.narrow_inks &= (uint16_t) ~(place == 0 || mode->ecm ? held : 0);
    }
    return scheme;
}

static int by_rank(const void *left, const void *right)
{
    return ((const Candidate *)left)->rank - ((const Candidate *)right)->rank;
}

int room_in(const CharacterRules *rules, const CharacterMode *mode)
{
    int room = 0;
    for (int code = 0; code < mode->codes; code++)
        room += !rules->reserved.has[code];
    return room;
}

static GArray *font_of(const Scheme *scheme, const CellList *cells)
{
    GArray *font = g_array_new(FALSE, FALSE, sizeof(Glyph));
    for (guint cell = 0; cell < cells->numbers->len; cell++) {
        Glyph glyphs[MAX_RENDERINGS] = {0};
        list_renderings(scheme, cell_list_art(cells, (int)cell), glyphs);
        g_array_append_val(font, glyphs[0]);
    }
    return font;
}

static bool has_room(SchemeSearch *search, const Scheme *scheme, int characters)
{
    int excess = characters - room_in(search->rules, scheme->mode);
    if (excess > 0 && excess < search->excess) {
        search->excess = excess;
        search->needed = characters;
        search->least_crowded = *scheme;
    }
    return excess <= 0;
}

static void add_plan(SchemeSearch *search, GArray *plans, const Scheme *scheme, GArray *glyphs)
{
    bool is_new = true;
    for (guint at = 0; at < plans->len; at++) {
        const Plan *other = &g_array_index(plans, Plan, at);
        is_new &= memcmp(other->scheme.registers, scheme->registers, MAX_REGISTERS) != 0 ||
                  other->glyphs->len != glyphs->len ||
                  memcmp(other->glyphs->data, glyphs->data, glyphs->len * sizeof(Glyph)) != 0;
    }
    if (is_new && (search->cells->given_set || has_room(search, scheme, (int)glyphs->len)))
        g_array_append_vals(plans, &(Plan){*scheme, glyphs}, 1);
    else
        g_array_unref(glyphs);
}

static void add_plans(SchemeSearch *search, GArray *plans, const Candidate *candidate)
{
    const CellList *cells = search->cells;
    const Scheme *scheme = &candidate->scheme;
    if (cells->given_set) {
        add_plan(search, plans, scheme, g_array_ref(cells->given_set));
    } else if (search->rules->order == CODES_BY_CELL) {
        add_plan(search, plans, scheme, font_of(scheme, cells));
    } else if (candidate->characters > HOPELESS) {
        has_room(search, scheme, candidate->characters);
    } else {
        for (Cover cover = 0; cover < COVER_KINDS; cover++)
            add_plan(search, plans, scheme, cover_cells(scheme, cells->arts, cover));
    }
}

static void describe_scheme(GString *text, const Scheme *scheme)
{
    g_string_append_printf(text, "%s characters with", scheme->mode->name);
    for (int place = 0; place < scheme->mode->registers; place++)
        g_string_append_printf(text, "%s $D02%d %d", place ? "," : "", place + 1, scheme->registers[place]);
}

static void *refuse_count(const SchemeSearch *search, GError **error)
{
    const CharacterMode *mode = search->least_crowded.mode;
    int room = room_in(search->rules, mode);
    return fail_null(error, "the art needs %d characters in %s, which has %d%s; %s", search->needed,
                     mode->name, room, room < mode->codes ? " beside the reserved ones" : "",
                     search->rules->order == CODES_BY_CELL
                         ? "--order cells gives each cell its own"
                         : "--reduce merges the least different, and convert makes a bitmap");
}

// Lists the wrong cells of the first picture that has any.
static void *refuse_cells(const Host *host, const SchemeSearch *search, GError **error)
{
    const CellList *cells = search->cells;
    const Scheme *scheme = &search->least_wrong;
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    g_autoptr(GString) list = g_string_new(NULL);
    const Picture *picture = cells->pictures->pdata[0];
    for (int number = 0, cell = 0; !marks->len; number++) {
        picture = cells->pictures->pdata[number];
        for (int at = 0; at < picture->columns * picture->rows; at++) {
            const CellArt *art = cell_list_art(cells, cell++);
            if (can_show(search, scheme, art))
                continue;
            Rect mark = image_origin_of(picture->indexed,
                                        (Rect){at % picture->columns * 8, at / picture->columns * 8, 8, 8});
            g_array_append_val(marks, mark);
            if (marks->len > MOST_CELLS_LISTED)
                continue;
            g_string_append_printf(list, "\n  cell %d,%d at pixel %d,%d:", at % picture->columns,
                                   at / picture->columns, mark.x, mark.y);
            colours_describe(list, (uint32_t)art->used);
        }
    }
    g_autoptr(GString) nearest = g_string_new(NULL);
    describe_scheme(nearest, scheme);
    Host about = host_about(host, picture->path);
    host_explain(&about, picture->original, marks);
    (void)fail(error, "%u %s cannot be shown%s as %s, which come nearest; %s%s%s%s", marks->len,
               marks->len == 1 ? "cell" : "cells", cells->given_set ? " from the set" : "", nearest->str,
               scheme->mode->mcm
                   ? "a cell has one colour of its own, from 0 to 7, and a hires cell has only that and $D021"
                   : "a cell has one colour of its own beside one register's",
               search->rules->order == CODES_BY_CELL ? "" : "; --reduce repaints them", list->str,
               marks->len > MOST_CELLS_LISTED ? "\n  and more" : "");
    blame(error, picture->path);
    return NULL;
}

static void plan_clear(void *plan)
{
    g_array_unref(((Plan *)plan)->glyphs);
}

GArray *plans_new(void)
{
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(Plan));
    g_array_set_clear_func(plans, plan_clear);
    return plans;
}

// Repainting needs a colour that colour RAM may draw, and a character to draw with. It cannot shorten a font.
static bool can_repaint(const SchemeSearch *search, const Scheme *scheme)
{
    const CharacterRules *rules = search->rules;
    const GArray *set = search->cells->given_set;
    if (!scheme->mode || !scheme->wide_inks || !scheme->narrow_inks || rules->order == CODES_BY_CELL)
        return false;
    for (int code = 0; code < (set ? MIN((int)set->len, scheme->mode->codes) : scheme->mode->codes); code++)
        if (!rules->reserved.has[code])
            return true;
    return false;
}

GArray *plans_find(const Host *host, const CharacterRules *rules, const CellList *cells, int most,
                   Scheme *nearest, GError **error)
{
    g_autoptr(GArray) legal = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) plans = plans_new();
    SchemeSearch search = {rules, cells, .legal = legal, .wrong_cells = INT_MAX, .excess = INT_MAX};
    for (int number = 0; number < cells->arts->count; number++)
        search.colours |= (uint32_t)((const CellArt *)record_set_get(cells->arts, number))->used;
    for (int number = 0; number < CHARACTER_MODES && !plans->len; number++) {
        const CharacterMode *mode = &character_modes[number];
        Scheme scheme = scheme_for(rules, mode);
        if ((rules->mode != CHARACTER_MODES && rules->mode != number) ||
            rules->given.count > mode->registers + 1 || !scheme.own_colours)
            continue;
        g_array_set_size(legal, 0);
        try_registers(&search, &scheme, 0, 0);
        g_array_sort(legal, by_rank);
        for (guint at = 0; at < MIN(legal->len, (guint)most); at++)
            add_plans(&search, plans, &g_array_index(legal, Candidate, at));
    }
    if (plans->len)
        return g_steal_pointer(&plans);
    *nearest = search.needed ? search.least_crowded : search.least_wrong;
    nearest->mode = can_repaint(&search, nearest) ? nearest->mode : NULL;
    if (search.needed)
        return refuse_count(&search, error);
    if (search.least_wrong.mode)
        return refuse_cells(host, &search, error);
    (void)fail_usage(error, "--colours does not suit the mode: it takes one for each register and then "
                            "colour RAM, which is 0 to 7 in multicolour");
    return NULL;
}
