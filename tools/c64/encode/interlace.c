// Each frame is a grid of cells, and the two lie in one buffer where they share colour RAM. A move is a still
// picture's, in one frame; the cells of the other then follow it, and it is taken back if one cannot.
#include "tools/c64/encode/interlace.h"

#include "lib/memory.h"
#include "tools/c64/encode/mover.h"
#include "tools/c64/encode/moves.h"
#include "tools/c64/encode/still.h"
#include "tools/c64/fit/shared_ram.h"
#include "tools/c64/interlace.h"

typedef struct {
    const Settings *settings;
    InterlaceLayout layout;
    Image *frames[2]; // in wide pixels
    CellGrid *grids[2];
    uint8_t *data;
    int bits;
} Weave;

static InterlaceLayout layout_for(const Settings *settings, const Picture *picture)
{
    int cells = picture->columns * picture->rows;
    C64Layout first = {0, 16 * cells, 18 * cells, 19 * cells, C64_ABSENT, 19 * cells + 1};
    C64Layout second = first;
    second.bitmap += 8 * cells;
    second.screen += cells;
    return (InterlaceLayout){{picture->columns, picture->rows, &c64_modes[C64_MULTICOLOUR], first,
                              .border = MAX(picture_border(picture, settings->border), 0)},
                             second,
                             settings->shifts};
}

static Image *frame_of(const Image *woven, int frame, GError **error)
{
    Image *picture = image_copy(woven, error);
    for (size_t at = 0; picture && at < image_size(woven); at++)
        picture->indices[at] = woven->indices[at / 2 * 2 + (size_t)frame];
    return picture;
}

static CellGrid *grid_for(const Weave *weave, int frame, int background)
{
    return grid_new(weave->frames[frame], &weave->settings->rules, weave->layout.first.mode, background,
                    interlace_parts(&weave->layout, frame), false);
}

// The first frame, held to colours that leave the second a way. Where three are enough for both, it takes
// them all.
static CellGrid *leading_grid(const Weave *weave, int background)
{
    CellGrid *grid = grid_for(weave, 0, background);
    int held = 0;
    for (int number = 0; number < grid->count; number++) {
        CellSite *site = &grid->sites[number];
        const CellSite *twin = &weave->grids[1]->sites[number];
        uint32_t loose = site_loose_colours(grid, site);
        uint32_t twins = site_loose_colours(grid, twin);
        if (count_bits(loose | twins) < MAX_CODES) {
            site->used |= twin->used;
        } else if (count_bits(twins) == MAX_CODES - 1) {
            uint32_t choices = colour_ram_choices(loose, background) & colour_ram_choices(twins, background);
            choices = choices & loose ? choices & loose : choices;
            held = choices >> held & 1 ? held : lowest_bit(choices);
            site->held[grid_code_of(grid, SLOT_COLOUR_RAM)] = (uint8_t)held;
        }
    }
    return grid;
}

// The second frame takes the first one's colours, and its own in the screen's slots that it has no use for.
static void paint_second(const Weave *weave, uint8_t *data)
{
    const CellGrid *grid = weave->grids[1];
    g_autofree CellColours *colours = g_new(CellColours, grid->count);
    for (int number = 0; number < grid->count; number++) {
        uint8_t *own = colours[number];
        cell_read_colours(weave->grids[0], data, number, own);
        uint32_t wanted = site_loose_colours(grid, &grid->sites[number]) &
                          ~(1U << own[grid_code_of(grid, SLOT_COLOUR_RAM)]);
        uint8_t *high = &own[grid_code_of(grid, SLOT_SCREEN_HIGH)];
        uint8_t *low = &own[grid_code_of(grid, SLOT_SCREEN_LOW)];
        for (uint32_t missing = wanted & ~(1U << *high | 1U << *low); missing; missing &= missing - 1)
            *(wanted >> *high & 1 ? low : high) = (uint8_t)lowest_bit(missing);
    }
    g_autofree uint8_t *painted = grid_paint(grid, colours);
    const C64Layout *parts = &weave->layout.second;
    memcpy(data + parts->bitmap, painted + parts->bitmap, CELL_LINES * (size_t)grid->count);
    memcpy(data + parts->screen, painted + parts->screen, (size_t)grid->count);
}

static void weave_start(Weave *weave, int background, const CostModel *model, int tries, int threads)
{
    weave->layout.first.background = background;
    for (int frame = 0; frame < 2; frame++)
        weave->grids[frame] = grid_for(weave, frame, background);
    g_autoptr(CellGrid) lead = leading_grid(weave, background);
    weave->data = start_find(lead, model, tries, threads).data;
    paint_second(weave, weave->data);
    weave->bits = estimate_bits(model, weave->data, lead->size);
}

static void weave_clear(Weave *weave)
{
    g_clear_pointer(&weave->grids[0], grid_free);
    g_clear_pointer(&weave->grids[1], grid_free);
    g_clear_pointer(&weave->data, g_free);
}

static uint8_t value_before(const Draft *draft, int place)
{
    for (const Edit *edit = draft->edits; edit < draft->edits + draft->count; edit++)
        if (edit->place == place)
            return edit->old_value;
    return draft->data[place];
}

// Screen bytes that were equal mostly stay so, since then the second screen is one match.
static bool follow(const CellGrid *leader, const Mover *twin, int number)
{
    Draft *draft = twin->move->draft;
    if (!mover_may_change(twin, number) || !draft_has_room(draft, CELL_WRITES + 1))
        return false;
    const CellSite *site = &leader->sites[number];
    bool were_equal = value_before(draft, site->screen) == draft->data[twin->grid->sites[number].screen];
    uint8_t colours[MAX_CODES];
    cell_read_colours(mover_chance(twin, were_equal ? 90 : 30) ? leader : twin->grid, draft->data, number,
                      colours);
    draft_write(draft, site->colour, value_before(draft, site->colour));
    if (!cell_take_colours(twin, number, colours, 1U << mover_colour_ram_code(twin)))
        return false;
    cell_respell(twin, number);
    return true;
}

static void weave_move(const void *context, const Move *move)
{
    const Weave *weave = context;
    int frame = random_below(move->random, 2);
    const CellGrid *leader = weave->grids[frame];
    Draft *draft = move->draft;
    cell_move(leader, move);
    draft_sort(draft);
    int changed[MAX_EDITS];
    int count = 0;
    for (const Edit *edit = draft->edits; edit < draft->edits + draft->count; edit++) {
        int number = leader->cell_at[edit->place];
        const CellSite *site = &leader->sites[number];
        if (edit->place == site->screen ||
            (edit->place == site->colour && value_before(draft, site->screen) == draft->data[site->screen]))
            changed[count++] = number;
    }
    for (int at = 0; at < count; at++) {
        if (!follow(leader, &(Mover){weave->grids[!frame], move}, changed[at])) {
            draft_undo(draft);
            return;
        }
    }
}

static Asset *empty_asset(const Settings *settings, const Artwork *artwork, const InterlaceLayout *layout)
{
    Asset *asset = artwork_new_asset(artwork, settings);
    interlace_layout_write(layout, asset);
    return asset;
}

Asset *interlace_outline(const Settings *settings, const Artwork *artwork)
{
    InterlaceLayout layout = layout_for(settings, artwork_picture(artwork, 0));
    return empty_asset(settings, artwork, &layout);
}

// Without a packer the first arrangement is kept, and any model will do to pick it.
static Weave search(const Host *host, Weave blank, uint32_t backgrounds)
{
    const SharedSettings *shared = &blank.settings->shared;
    const CostModel *model = shared->packer->cost_model ? shared->packer->cost_model : zx0_packer.cost_model;
    Weave best = {.bits = INT_MAX};
    for (uint32_t left = backgrounds; left; left &= left - 1) {
        Weave weave = blank;
        weave_start(&weave, lowest_bit(left), model,
                    bitmap_start_tries(shared->effort) / MIN(count_bits(backgrounds), 3), host->threads);
        bool is_better = weave.bits < best.bits;
        weave_clear(is_better ? &best : &weave);
        best = is_better ? weave : best;
    }
    int cells = blank.layout.first.columns * blank.layout.first.rows;
    Schedule schedule = bitmap_schedule(host, shared, cells);
    schedule.work_per_site *= 2;
    if (shared->packer->cost_model)
        anneal(&(SearchSpace){model, blank.layout.second.size, cells, weave_move, &best, MAX_CHAINS},
               &schedule, best.data);
    return best;
}

Asset *interlace_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    const Picture *picture = artwork_picture(artwork, 0);
    InterlaceLayout layout = layout_for(settings, picture);
    g_autoptr(Image) first = frame_of(picture->indexed, 0, error);
    g_autoptr(Image) second = first ? frame_of(picture->indexed, 1, error) : NULL;
    if (!second || !memory_check((size_t)layout.second.size, SEARCH_MEMORY_PER_BYTE, error))
        return NULL;
    Weave weave = search(host, (Weave){settings, layout, {first, second}},
                         backgrounds_to_try(picture->indexed, artwork->fit));
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), weave.data, (guint)layout.second.size);
    weave_clear(&weave);
    return artwork_fill_asset(artwork, empty_asset(settings, artwork, &weave.layout), "picture", bytes,
                              error);
}
