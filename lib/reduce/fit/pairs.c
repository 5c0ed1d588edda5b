// Where a cell has just two colours, the pair that suits it best by itself makes a patchwork of a sky. So the
// pairs are chosen together, by semi-global matching (Hirschmuller, 2005): along every row and column, in
// both directions, a shortest path pays for each cell's pair and for each colour that differs from the cell
// before. A cell takes the pair through which its four paths are cheapest.
#include "lib/reduce/fit/choose.h"

typedef struct {
    float with[MAX_CELL_PALETTE][MAX_CELL_PALETTE];
} PairCosts;

// The path's costs one cell on, before that cell's own. They are kept small by taking off the least.
static void step_path(PairCosts *path, float fee)
{
    float keeping[MAX_CELL_PALETTE] = {0}; // the least with each colour
    for (int first = 0; first < MAX_CELL_PALETTE; first += FLOAT_LANES) {
        Floats least = floats_of(ENDLESS_COST);
        for (int other = 0; other < MAX_CELL_PALETTE; other++)
            least = floats_min(least, floats_load(path->with[other] + first));
        floats_store(keeping + first, least);
    }
    float least = keeping[cheapest(keeping, MAX_CELL_PALETTE)];
    for (int entry = 0; entry < MAX_CELL_PALETTE; entry++) {
        Floats limit = floats_of(MIN(keeping[entry], least + fee) + fee);
        for (int first = 0; first < MAX_CELL_PALETTE; first += FLOAT_LANES) {
            Floats changed = floats_min(limit, floats_load(keeping + first) + fee);
            floats_store(path->with[entry] + first,
                         floats_min(floats_load(path->with[entry] + first), changed) - least);
        }
    }
}

static void add_costs(PairCosts *sum, const PairCosts *more)
{
    for (int entry = 0; entry < MAX_CELL_PALETTE; entry++)
        for (int other = 0; other < MAX_CELL_PALETTE; other++)
            sum->with[entry][other] += more->with[entry][other];
}

static void add_paths(const Canvas *canvas, const PairCosts *own, int dx, int dy, PairCosts *totals)
{
    int length = dx ? canvas->columns : canvas->rows;
    int step = dx + dy * canvas->columns;
    for (int line = 0; line < (dx ? canvas->rows : canvas->columns); line++) {
        int cell = (dx ? line * canvas->columns : line) - MIN(step, 0) * (length - 1);
        PairCosts path = {0};
        for (int along = 1; along < length; along++, cell += step) {
            add_costs(&path, &own[cell]);
            step_path(&path, (float)SEAM_COST * cell_border_smoothness(canvas, cell, dx, dy));
            add_costs(&totals[cell + step], &path);
        }
    }
}

void choose_pairs(Canvas *canvas, const PartSamples *cells)
{
    size_t count = (size_t)canvas->columns * (size_t)canvas->rows;
    g_autofree PairCosts *own = g_new(PairCosts, count);
    for (size_t cell = 0; cell < count; cell++) {
        for (int entry = 0; entry < MAX_CELL_PALETTE; entry++) {
            float *costs = own[cell].with[entry];
            if (entry < canvas->rules->palette_size)
                cell_judge_entries(canvas, samples_of(cells, (int)cell), 0, 1U << entry, costs);
            for (int other = entry < canvas->rules->palette_size ? canvas->rules->palette_size : 0;
                 other < MAX_CELL_PALETTE; other++)
                costs[other] = ENDLESS_COST;
        }
    }
    g_autofree PairCosts *totals = g_memdup2(own, count * sizeof *own);
    for (int side = 0; side < CELL_SIDES; side++)
        add_paths(canvas, own, cell_sides[side][0], cell_sides[side][1], totals);
    for (size_t cell = 0; cell < count; cell++) {
        int pair = cheapest((const float *)&totals[cell], MAX_CELL_PALETTE * MAX_CELL_PALETTE);
        canvas->own[cell] = (uint16_t)(1U << pair / MAX_CELL_PALETTE | 1U << pair % MAX_CELL_PALETTE);
    }
}
