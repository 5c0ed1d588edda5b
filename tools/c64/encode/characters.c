// Plans compete in a short search, and the best is then searched at length. The maps and the order of the set
// do not depend on each other, so they are searched side by side.
#include "tools/c64/encode/characters.h"

#include "lib/memory.h"
#include "lib/parallel.h"
#include "lib/reduce/repaintings.h"
#include "tools/c64/encode/maps.h"
#include "tools/c64/encode/set_order.h"
#include "tools/c64/fit/merge.h"

#include <string.h>

enum {
    TRIAL_SHARE = 16, // of the maps' effort, for each plan
    LEAST_WORK = 8
};

static const struct {
    int schemes; // that one screen tries, beyond the first
    Schedule maps, set;
} efforts[] = {
    [EFFORT_FAST] = {1, {60, 30, 4}, {600, 10, 2}},
    [EFFORT_NORMAL] = {32, {150, 40, 4}, {6000, 24, 4}},
    [EFFORT_MAX] = {256, {8000, 50, 6}, {300000, 30, 5}},
};

// A plan on its way to being an asset.
typedef struct {
    const Settings *settings;
    const CostModel *model; // NULL if nothing is packed
    const CellList *cells;
    const Plan *plan;
    uint8_t *maps;
    uint8_t set[MAX_CHARACTERS * GLYPH_BYTES];
    int set_size;   // in characters, with any reserved ones among them
    CodeSet unused; // of the plan's glyphs, those that are not in the set
    int bits;
} Attempt;

static bool is_reordered(const Attempt *attempt)
{
    const CharacterRules *rules = &attempt->settings->characters;
    return attempt->model && !rules->set && rules->order == CODES_FREE;
}

static int cell_count(const Attempt *attempt)
{
    return (int)attempt->cells->numbers->len;
}

// Puts the characters that the maps use into the set in the order of their first use, leaving reserved codes
// blank.
static void fill_set(Attempt *attempt)
{
    const CodeSet *reserved = &attempt->settings->characters.reserved;
    memset(attempt->unused.has, true, sizeof attempt->unused.has);
    memset(attempt->set, 0, sizeof attempt->set);
    attempt->set_size = 0;
    for (int cell = 0; cell < cell_count(attempt); cell++) {
        int number = attempt->maps[cell] % attempt->plan->scheme.mode->codes;
        if (!attempt->unused.has[number])
            continue;
        attempt->unused.has[number] = false;
        while (reserved->has[attempt->set_size])
            attempt->set_size++;
        glyph_write(attempt->set + GLYPH_BYTES * attempt->set_size++,
                    g_array_index(attempt->plan->glyphs, Glyph, number));
    }
}

static void search_maps(Attempt *attempt, Schedule schedule)
{
    const CharacterRules *rules = &attempt->settings->characters;
    g_autoptr(MapSpace) space =
        map_space_new(attempt->cells, attempt->plan, rules->set ? &rules->reserved : &attempt->unused,
                      rules->order == CODES_BY_CELL);
    if (!attempt->maps)
        attempt->maps = maps_start(space);
    if (attempt->model)
        attempt->bits = maps_anneal(space, attempt->model, &schedule, attempt->maps);
}

static void begin_attempt(void *attempts, int number)
{
    Attempt *attempt = (Attempt *)attempts + number;
    const CharacterRules *rules = &attempt->settings->characters;
    Schedule schedule = efforts[attempt->settings->shared.effort].maps;
    schedule.work_per_site = MAX(schedule.work_per_site / TRIAL_SHARE, LEAST_WORK);
    schedule.first_heat = schedule.last_heat;
    search_maps(attempt, schedule);
    if (rules->set)
        return;
    fill_set(attempt);
    if (is_reordered(attempt))
        attempt->bits += set_order_start(attempt->model, attempt->set, attempt->set_size, &rules->reserved);
    else if (attempt->model)
        attempt->bits += estimate_bits(attempt->model, attempt->set, GLYPH_BYTES * attempt->set_size);
}

static void finish_attempt(void *context, int is_set)
{
    Attempt *attempt = context;
    Effort effort = attempt->settings->shared.effort;
    if (!is_set)
        search_maps(attempt, efforts[effort].maps);
    else if (is_reordered(attempt))
        set_order_anneal(attempt->model, &efforts[effort].set, attempt->set, attempt->set_size,
                         &attempt->settings->characters.reserved);
}

// Gives the screen bytes the codes that their characters have in the set.
static void renumber(Attempt *attempt)
{
    const GArray *glyphs = attempt->plan->glyphs;
    const CharacterRules *rules = &attempt->settings->characters;
    int codes = attempt->plan->scheme.mode->codes;
    uint8_t code_of[MAX_CHARACTERS] = {0};
    for (int number = 0, code = -1; number < (int)glyphs->len; number++) {
        // A font may have equal characters, and keeps their order.
        code = rules->order == CODES_BY_CELL ? code + 1 : 0;
        while (code < attempt->set_size &&
               (rules->reserved.has[code] ||
                glyph_read(attempt->set + GLYPH_BYTES * code) != g_array_index(glyphs, Glyph, number)))
            code++;
        code_of[number] = (uint8_t)code;
    }
    for (uint8_t *screen = attempt->maps; screen < attempt->maps + cell_count(attempt); screen++)
        *screen = (uint8_t)(*screen / codes * codes + code_of[*screen % codes]);
}

static GByteArray *buffer_of(const Attempt *attempt, const Artwork *artwork, CharacterLayout *layout)
{
    const Scheme *scheme = &attempt->plan->scheme;
    int offset = GLYPH_BYTES * attempt->set_size;
    *layout = (CharacterLayout){
        scheme->mode,
        artwork->character_set ? (int)attempt->plan->glyphs->len : attempt->set_size,
        artwork->character_set != NULL,
        1,
        {{.screen = offset, .colour = offset + cell_count(attempt)}},
        .registers = offset + 2 * cell_count(attempt),
        .border = MAX(picture_border(artwork_picture(artwork, 0), attempt->settings->border), 0)};
    memcpy(layout->colours, scheme->registers, MAX_REGISTERS);
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), attempt->set, (guint)offset);
    g_byte_array_append(bytes, attempt->maps, 2 * (guint)cell_count(attempt));
    return g_byte_array_append(bytes, layout->colours, (guint)scheme->mode->registers);
}

static bool is_better(const Attempt *attempt, const Attempt *other)
{
    bool by_count = attempt->settings->characters.wants_fewest || !attempt->model;
    return by_count && attempt->set_size != other->set_size ? attempt->set_size < other->set_size
                                                            : attempt->bits < other->bits;
}

GArray *characters_plan(const Host *host, const Settings *settings, const Artwork *artwork, CellList *cells,
                        GError **error)
{
    const CharacterRules *rules = &settings->characters;
    int screens = MAX((int)cells->numbers->len / C64_SCREEN_CELLS, 1);
    int schemes = rules->order == CODES_BY_CELL ? 1 : 1 + efforts[settings->shared.effort].schemes / screens;
    Scheme nearest = {0};
    GArray *plans = plans_find(host, rules, cells, schemes, &nearest, error);
    if (plans || !settings->shared.reduces || !nearest.mode)
        return plans;
    g_clear_error(error);
    Plan plan = characters_merge(host, rules, cells, &nearest);
    for (guint at = 0; at < artwork->pictures->len; at++)
        repainting_revise(host, MAIN_REPAINTING, at, artwork_picture(artwork, (int)at)->indexed);
    cell_list_clear(cells);
    *cells = cell_list_of(artwork->pictures, artwork->character_set);
    return g_array_append_val(plans_new(), plan);
}

GByteArray *characters_arrange(const Host *host, const Settings *settings, const Artwork *artwork,
                               const CellList *cells, const GArray *plans, CharacterLayout *layout,
                               GError **error)
{
    const CharacterRules *rules = &settings->characters;
    if (!memory_check(2 * (size_t)cells->numbers->len, SEARCH_MEMORY_PER_BYTE, error))
        return NULL;
    g_autofree Attempt *attempts = g_new(Attempt, plans->len);
    for (guint at = 0; at < plans->len; at++)
        attempts[at] =
            (Attempt){settings, settings->shared.packer->cost_model, cells, &g_array_index(plans, Plan, at)};
    parallel_for((int)plans->len, host->threads, begin_attempt, attempts);
    Attempt *best = attempts;
    for (Attempt *attempt = attempts; attempt < attempts + plans->len; attempt++)
        best = is_better(attempt, best) ? attempt : best;

    parallel_for(2, host->threads, finish_attempt, best);
    if (!rules->set && !is_reordered(best))
        fill_set(best);
    if (!rules->set)
        renumber(best);
    if (rules->mode == CHARACTER_MODES)
        host_note(host, "taken as %s characters; --mode overrides that", best->plan->scheme.mode->name);
    GByteArray *bytes = buffer_of(best, artwork, layout);
    for (guint at = 0; at < plans->len; at++)
        g_free(attempts[at].maps);
    return bytes;
}

Asset *characters_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    g_auto(CellList) cells = cell_list_of(artwork->pictures, artwork->character_set);
    g_autoptr(GArray) plans = characters_plan(host, settings, artwork, &cells, error);
    CharacterLayout layout;
    GByteArray *bytes =
        plans ? characters_arrange(host, settings, artwork, &cells, plans, &layout, error) : NULL;
    if (!bytes)
        return NULL;
    MapLayout next = layout.maps[0];
    for (layout.map_count = 0; layout.map_count < (int)artwork->pictures->len; layout.map_count++) {
        const Picture *picture = artwork_picture(artwork, layout.map_count);
        layout.maps[layout.map_count] =
            (MapLayout){picture->columns, picture->rows, next.screen, next.colour};
        next.screen += picture->columns * picture->rows;
        next.colour += picture->columns * picture->rows;
    }
    Asset *asset = artwork_new_asset(artwork, settings);
    character_layout_write(&layout, asset);
    return artwork_fill_asset(artwork, asset, "picture", bytes, error);
}
