// The colours of cells. A cell's own are added where each helps most, and then replaced while that helps. A
// shared colour is the one with which a sample of the cells fares best.
#include "lib/reduce/fit/choose.h"

#include "lib/bits.h"

enum {
    ROUGH_STEP = 20 * 20, // across a border, which hides half of a seam
    SAMPLED_CELLS = 128   // for each candidate, if colours are to be mixed
};

void cell_judge_entries(const Canvas *canvas, Samples samples, uint32_t shared, uint32_t own, float *costs)
{
    const ColourRules *rules = canvas->rules;
    int kept[MAX_INKS];
    int count = 0;
    for (uint32_t left = shared | own; left; left &= left - 1)
        kept[count++] = lowest_bit(left);
    memset(costs, 0, MAX_CELL_PALETTE * sizeof *costs);
    mixing_add_costs(canvas, samples, kept, count, &canvas->whole_palette, costs);
    for (int entry = 0; entry < rules->palette_size; entry++)
        if ((shared | own | rules->never_own) >> entry & 1 || rules->rivals[entry] & own)
            costs[entry] = ENDLESS_COST;
}

// Returns the cost. Each turn fills one place, or gives it to the best entry beside the others.
static float choose_own(const Canvas *canvas, Samples samples, uint32_t shared, int count, int rounds,
                        uint16_t *own)
{
    const ColourRules *rules = canvas->rules;
    uint32_t places[MAX_CELL_COLOURS] = {0};
    uint32_t all = 0;
    float cost = 0;
    for (int turn = 0, settled = 0; turn < rounds * count && settled < count; turn++) {
        uint32_t *place = &places[turn % count];
        float costs[MAX_CELL_PALETTE];
        cell_judge_entries(canvas, samples, shared, all ^ *place, costs);
        int best = cheapest(costs, rules->palette_size);
        uint32_t bit = (uint32_t)(costs[best] < ENDLESS_COST) << best;
        cost = bit ? costs[best] : cost;
        settled = bit == *place ? settled + 1 : 1;
        all ^= *place ^ bit;
        *place = bit;
    }
    *own = (uint16_t)all;
    return cost;
}

static int choose_shared(const Canvas *canvas, const PartSamples *cells, uint32_t settled)
{
    const ColourRules *rules = canvas->rules;
    int count = canvas->columns * canvas->rows;
    int step = canvas->dither == DITHER_NONE ? 1 : count / SAMPLED_CELLS | 1;
    step += step > 1 && canvas->columns % step == 0 ? 2 : 0; // or it would see only some columns
    float costs[MAX_CELL_PALETTE] = {0};
    for (int entry = 0; entry < rules->palette_size; entry++) {
        uint16_t own;
        costs[entry] = rules_may_share(rules, entry) && !(settled >> entry & 1) ? 0 : ENDLESS_COST;
        for (int cell = 0; cell < count && costs[entry] < ENDLESS_COST; cell += step)
            costs[entry] += choose_own(canvas, samples_of(cells, cell), settled | 1U << entry,
                                       rules->own_colours, 1, &own);
    }
    return cheapest(costs, rules->palette_size);
}

static int count_own(const Canvas *canvas, const PartSamples *cells, int cell)
{
    Samples samples = samples_of(cells, cell);
    Rect area = canvas_cell(canvas, cell);
    float opaque = 0;
    for (int at = 0; at < samples.count; at++)
        opaque += samples.first[at].pixels;
    return canvas->rules->own_colours -
           (canvas->rules->clear_takes_a_colour && opaque < (float)(area.width * area.height));
}

void choose_for_cells(Canvas *canvas, const PartSamples *cells)
{
    const ColourRules *rules = canvas->rules;
    for (int entry = 0; entry < rules->palette_size; entry++) {
        candidates_add(&canvas->whole_palette, canvas, entry);
        for (int y = 0; y < canvas->height; y++)
            canvas->lines[y].entries[entry] = entry;
    }
    uint32_t shared = 0;
    for (int at = 0; at < rules->shared_colours; at++) {
        if (at >= rules->given_count)
            canvas->shared[at] = choose_shared(canvas, cells, shared);
        shared |= 1U << canvas->shared[at];
    }
    bool has_pairs =
        !shared && rules->own_colours == 2 && !rules->clear_takes_a_colour && canvas->dither == DITHER_SEARCH;
    if (has_pairs)
        choose_pairs(canvas, cells);
    for (int cell = 0; cell < canvas->columns * canvas->rows; cell++) {
        if (!has_pairs)
            choose_own(canvas, samples_of(cells, cell), shared, count_own(canvas, cells, cell), 3,
                       &canvas->own[cell]);
        canvas_allow(canvas, canvas_cell(canvas, cell), (int32_t)(shared | canvas->own[cell]));
    }
}

int cell_list_rivals(const Canvas *canvas, Samples samples, uint16_t own, uint16_t *sets, float *costs)
{
    int count = 0;
    for (uint32_t left = own; left; left &= left - 1) {
        uint32_t kept = own & ~(1U << lowest_bit(left));
        float with[MAX_CELL_PALETTE];
        cell_judge_entries(canvas, samples, canvas_shared_bits(canvas), kept, with);
        for (int entry = 0; entry < canvas->rules->palette_size; entry++) {
            if (with[entry] < ENDLESS_COST && entry != lowest_bit(left)) {
                sets[count] = (uint16_t)(kept | 1U << entry);
                costs[count++] = with[entry];
            }
        }
    }
    return count;
}

// From the mean squared step between pixels on either side of the border, a few apart.
float cell_border_smoothness(const Canvas *canvas, int cell, int dx, int dy)
{
    Rect area = canvas_cell(canvas, cell);
    int length = dx ? area.height : area.width;
    int inside =
        canvas_at(canvas, area.x + (dx > 0) * (area.width - 1), area.y + (dy > 0) * (area.height - 1));
    int across = dx + dy * canvas->stride;
    float steps = 0;
    for (int along = 0; along < length; along++) {
        int at = inside + along * (dx ? canvas->stride : 1);
        for (int channel = 0; channel < CHANNELS; channel++) {
            float step = canvas->lab[channel][at - across] - canvas->lab[channel][at + 2 * across];
            steps += step * step;
        }
    }
    return (float)length / (1 + steps / (float)length / (float)ROUGH_STEP);
}
