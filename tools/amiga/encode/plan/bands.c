#include "tools/amiga/encode/plan/bands.h"

enum {
    KINDS_OF_NEED = 256,
    BLIT_START_CYCLES = 40 // about what the processor spends on starting a blit
};

// Costs are bus cycles for a whole step of 16 px, in which each list is patched four times.
typedef struct {
    bool is_known;
    int per_line, per_band;
    CopperLine line;
} BandCost;

// A line's instructions stay while all columns pass through them, so it can leave out only what none needs.
static unsigned needs_of(const SpriteLayer *layer, const Columns *columns, const ScreenSetup *setup, int y)
{
    unsigned needs = y ? layer_colour_changes(layer, columns->top + y) : 0;
    if (setup->channel_layout == LAYOUT_ARTICLE || setup->dma_channels < CHANNELS)
        return needs | NEED_SPRITES;
    Words first = columns->words[y];
    Words varying = 0;
    for (int column = 1; column < columns->count; column++)
        varying |= columns->words[column * columns->lines + y] ^ first;
    return needs | (first | varying ? NEED_RETURN | NEED_REUSE : 0U) |
           (varying & DATA_BITS ? NEED_DATA : 0U) | (varying & DATB_BITS ? NEED_DATB : 0U);
}

// `most` is what the pattern was chosen for. Fewer writes leave gaps, which may not suit every pair.
static const BandCost *cost_of(BandCost *costs, const Pattern *pattern, unsigned needs, unsigned most)
{
    BandCost *cost = &costs[needs];
    if (cost->is_known)
        return cost;
    if (!pattern_line(pattern, needs, &cost->line))
        pattern_line(pattern, most, &cost->line);
    int patches = 0;
    for (const CopperOp *op = cost->line.ops; op < cost->line.ops + cost->line.count; op++) {
        patches += op->target == WAIT_OP || op_writes(op, SPR0POS) ? PAIRS : 0;
        patches += op_writes(op, SPR0DATA) || op_writes(op, SPR0DATB) ? 2 : 0;
    }
    cost->is_known = true;
    cost->per_line = cost->line.cycles * PAIRS * pattern->setup->period + patches * BLIT_WORD_CYCLES;
    cost->per_band = patches * BLIT_START_CYCLES + 1;
    return cost;
}

// The cheapest way to do all from a line down, and its first band.
typedef struct {
    int total, end;
    const BandCost *cost; // NULL if it is frozen
} Choice;

static void consider(Choice *best, int top, int end, int cycles, const BandCost *cost)
{
    int total = cycles + best[end].total;
    if (!best[top].end || total < best[top].total)
        best[top] = (Choice){total, end, cost};
}

static bool is_plain(const Columns *columns, unsigned needs, int y)
{
    return !(needs & (NEED_COLOURS | NEED_DATA | NEED_DATB)) && can_freeze(columns->words[y]);
}

// The layer's last line need not thaw, as DMA places the channels anew in each frame.
static int frozen_cycles(const Freeze *freeze, int period, int lines, bool thaws)
{
    int copper = freeze->first.cycles + (lines - 2) * freeze->middle.cycles +
                 (thaws ? freeze->last : freeze->middle).cycles;
    return PAIRS * (copper * period + thaws * freeze->thawed * (BLIT_START_CYCLES + BLIT_WORD_CYCLES));
}

static void add_frozen_bands(GArray *bands, const Freeze *freeze, int top, int end, bool thaws)
{
    for (int y = top; y < end; y++) {
        Band band = {y, 1,
                     y == top                ? freeze->first
                     : y == end - 1 && thaws ? freeze->last
                                             : freeze->middle,
                     true};
        g_array_append_val(bands, band);
    }
}

GArray *bands_plan(const SpriteLayer *layer, const Columns *columns, const Pattern *pattern)
{
    const ScreenSetup *setup = pattern->setup;
    int lines = columns->lines;
    unsigned needs[FRAME_LINES] = {0};
    unsigned most = NEED_SPRITES | layer_all_colour_changes(layer);
    for (int y = 0; y < lines; y++)
        needs[y] = needs_of(layer, columns, setup, y);

    Choice best[FRAME_LINES + 1] = {0};
    g_autofree BandCost *costs = g_new0(BandCost, KINDS_OF_NEED);
    Freeze freeze;
    bool may_freeze = freeze_plan(&freeze, pattern);
    int first_line = setup->layer.y + columns->top;
    for (int top = lines - 1; top >= 0; top--) {
        int limit = first_line + top > 255 ? lines : MIN(lines, 256 - first_line);
        int writes = setup_colour_writes(setup, first_line + top);
        unsigned shared = 0;
        for (int end = top + 1; end <= limit && setup_colour_writes(setup, first_line + end - 1) == writes;
             end++) {
            shared |= needs[end - 1];
            const BandCost *cost = cost_of(costs, pattern, shared, most);
            consider(best, top, end, (end - top) * cost->per_line + cost->per_band, cost);
        }
        for (int end = top + 1; may_freeze && end <= lines && is_plain(columns, needs[end - 1], end - 1);
             end++)
            if (end - top > 1)
                consider(best, top, end, frozen_cycles(&freeze, setup->period, end - top, end < lines), NULL);
    }
    GArray *bands = g_array_new(FALSE, FALSE, sizeof(Band));
    for (int top = 0; top < lines && best[top].end; top = best[top].end) {
        if (best[top].cost)
            g_array_append_vals(bands, &(Band){top, best[top].end - top, best[top].cost->line}, 1);
        else
            add_frozen_bands(bands, &freeze, top, best[top].end, best[top].end < lines);
    }
    return bands;
}
