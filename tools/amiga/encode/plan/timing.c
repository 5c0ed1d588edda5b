#include "tools/amiga/encode/plan/timing.h"

#include <string.h>

enum {
    LAST_EVEN_SLOT = 0xde,
    ODD_SLOT = 0xe1,     // the Copper is denied $E0 and gets this instead
    SPRITE_DMA_H = 0x14, // a line's last writes may run on into the next until here
    EARLIEST_H = 8,      // the WAIT is fetched after the line before has ended
    WAIT_FOR_WRAP = 0xffdf
};

// Planes 1 to 4 use odd cycles. In each group of eight, plane 6 takes cycle 2 and plane 5 cycle 6.
static bool is_free(const ScreenSetup *setup, int h)
{
    int phase = (h - setup->fetch_start) % 8;
    bool fetching = h >= setup->fetch_start && h < setup->fetch_stop + 8;
    return !fetching || !((phase == 2 && setup->planes >= 6) || (phase == 6 && setup->planes >= 5));
}

// A MOVE reaches the sprites from this x on. The write comes with its second word.
static int edge_of(const Timing *timing, int slot)
{
    return 2 * timing->h[slot + 1] + 1;
}

void timing_init(Timing *timing, const ScreenSetup *setup)
{
    *timing = (Timing){0};
    int count = 0;
    for (int h = 0; h <= LAST_EVEN_SLOT; h += 2)
        if (is_free(setup, h))
            timing->h[count++] = (int16_t)h;
    timing->h[count++] = ODD_SLOT;
    timing->next_line = count;
    for (int h = 0; count < LINE_CLOCKS; h += 2)
        timing->h[count++] = (int16_t)(LINE_CLOCKS + h);

    // In emulation, a write made before the line's first bitplane word acts as if made at the line's start.
    int fetched = 0;
    while (timing->h[fetched + 1] <= setup->fetch_start + 8)
        fetched++;
    int slot = 0;
    for (int x = 0; x < X_LIMIT; x++) {
        while (edge_of(timing, slot) <= x + setup->margin)
            slot++;
        timing->release[x] = (int16_t)MAX(slot, fetched);
    }
    slot = 0;
    for (int x = 0; x < X_LIMIT; x++) {
        while (slot + 1 < timing->next_line && edge_of(timing, slot) <= x - setup->margin)
            slot++;
        timing->deadline[x] = (int16_t)(slot - 1);
    }
    int overrun = setup->channel_layout == LAYOUT_ARTICLE ? SPRITE_DMA_H / 2 : 0;
    timing->first_slot = timing->colour_slot = overrun + EARLIEST_H / 2;
    if (setup->colour_writes)
        timing->first_slot += setup->colour_writes * MOVE_SLOTS + WAIT_SLOTS;
    timing->has_long_lines = setup->is_ntsc;
    timing->deadline[NEXT_LINE] = (int16_t)(timing->next_line + overrun - MOVE_SLOTS);
}

static int release_of(const CopperOp *op, const Timing *timing, Shift shift)
{
    return op->after == LINE_START ? timing->first_slot : timing->release[op->after + shift.most];
}

static int deadline_of(const CopperOp *op, const Timing *timing, Shift shift)
{
    return timing->deadline[op->before == NEXT_LINE ? NEXT_LINE : op->before + shift.least];
}

enum {
    IDLE = MAX_OPS, // in an order, beside the numbers of writes
    WAIT
};

typedef struct {
    int count;
    int release[MAX_OPS], deadline[MAX_OPS]; // the earliest deadline first
    uint8_t order[2 * MAX_OPS], best_order[2 * MAX_OPS];
    int best_length, least_waste;
} OrderSearch;

typedef struct {
    uint64_t pending;
    int slot, length;
    int waste; // cycles spent on waiting
} PartialOrder;

static int first_of(uint64_t set)
{
    return __builtin_ctzll(set);
}

// Makes the most urgent write that is allowed, for as long as there is one. Returns whether none is late.
static bool run_on(OrderSearch *search, PartialOrder *partial)
{
    while (partial->pending) {
        if (search->deadline[first_of(partial->pending)] < partial->slot)
            return false;
        uint64_t allowed = partial->pending;
        while (allowed && search->release[first_of(allowed)] > partial->slot)
            allowed &= allowed - 1;
        if (!allowed)
            break;
        search->order[partial->length++] = (uint8_t)first_of(allowed);
        partial->pending -= allowed & (~allowed + 1);
        partial->slot += MOVE_SLOTS;
    }
    return true;
}

static void bridge_gap(OrderSearch *search, PartialOrder partial);

static void resume(OrderSearch *search, PartialOrder partial, uint8_t filler, int slot)
{
    partial.waste += filler == WAIT ? WAIT_CYCLES : MOVE_CYCLES;
    partial.slot = slot;
    search->order[partial.length++] = filler;
    uint64_t before = partial.pending;
    if (partial.waste >= search->least_waste || !run_on(search, &partial) || partial.pending == before)
        return;
    if (partial.pending) {
        bridge_gap(search, partial);
        return;
    }
    search->least_waste = partial.waste;
    search->best_length = partial.length;
    memcpy(search->best_order, search->order, (size_t)partial.length);
}

// The later a run starts, the more writes are allowed by then, and the longer it lasts.
static void bridge_gap(OrderSearch *search, PartialOrder partial)
{
    int latest = INT_MAX;
    int ahead = 0;
    for (uint64_t rest = partial.pending; rest; rest &= rest - 1, ahead += MOVE_SLOTS)
        latest = MIN(latest, search->deadline[first_of(rest)] - ahead);
    for (int slot = latest; slot >= latest - 1 && slot >= partial.slot + WAIT_SLOTS; slot--)
        resume(search, partial, WAIT, slot);
    if (partial.length)
        resume(search, partial, IDLE, partial.slot + MOVE_SLOTS);
}

bool line_schedule(CopperLine *line, const Timing *timing, Shift shift)
{
    line->cycles = 0;
    if (line->count == 0 || line->count >= MAX_OPS)
        return line->count == 0;
    CopperOp writes[MAX_OPS];
    for (int at = 0; at < line->count; at++) {
        int place = at;
        for (; place > 0 && writes[place - 1].before > line->ops[at].before; place--)
            writes[place] = writes[place - 1];
        writes[place] = line->ops[at];
    }
    OrderSearch search = {.count = line->count, .least_waste = INT_MAX};
    for (int at = 0; at < search.count; at++) {
        search.release[at] = release_of(&writes[at], timing, shift);
        search.deadline[at] = deadline_of(&writes[at], timing, shift);
    }
    bridge_gap(&search, (PartialOrder){(UINT64_C(1) << search.count) - 1, timing->first_slot - WAIT_SLOTS});
    if (search.best_length == 0 || search.best_length > MAX_OPS)
        return false;

    line->count = search.best_length;
    line->cycles = search.count * MOVE_CYCLES + search.least_waste;
    for (int at = 0; at < line->count; at++) {
        int number = search.best_order[at];
        line->ops[at] = number < IDLE
                            ? writes[number]
                            : (CopperOp){number == WAIT ? WAIT_OP : NO_REGISTER, .before = NEXT_LINE};
    }
    return line_retime(line, timing, shift);
}

static int slots_before(const CopperLine *line, int at)
{
    if (line->ops[at].target == WAIT_OP)
        return MOVE_SLOTS + WAIT_SLOTS;
    return line->ops[at - 1].target == WAIT_OP ? 0 : MOVE_SLOTS;
}

// Each op is tied to the one before it, exactly or, if it is a WAIT, loosely. One pass each way spreads the
// limits along each run, and from run to run. Halfway between the earliest and the latest is legal too.
bool line_retime(CopperLine *line, const Timing *timing, Shift shift)
{
    int earliest[MAX_OPS] = {0};
    int latest[MAX_OPS] = {0};
    int last = line->count - 1;
    for (int at = 0; at <= last; at++) {
        earliest[at] = release_of(&line->ops[at], timing, shift);
        if (at > 0)
            earliest[at] = MAX(earliest[at], earliest[at - 1] + slots_before(line, at));
    }
    for (int at = last; at >= 0; at--) {
        latest[at] = deadline_of(&line->ops[at], timing, shift);
        if (at < last)
            latest[at] = MIN(latest[at], latest[at + 1] - slots_before(line, at + 1));
        if (at < last && line->ops[at + 1].target != WAIT_OP)
            earliest[at] = earliest[at + 1] - slots_before(line, at + 1);
    }
    for (int at = 0; at <= last; at++) {
        if (line->ops[at].target != WAIT_OP)
            latest[at] = latest[at - 1] + slots_before(line, at);
        if (earliest[at] > latest[at])
            return false;
        line->ops[at].slot = (int16_t)((earliest[at] + latest[at]) / 2);
    }
    return true;
}

uint16_t op_first_word(const CopperOp *op, const Timing *timing, int y)
{
    // A WAIT ends in the slot before the next fetch, where the Copper sees the beam two clocks ahead.
    return (uint16_t)(op->target == WAIT_OP ? (y & 255) << 8 | (timing->h[op->slot - 1] + 2) | 1
                                            : op->target);
}

// A WAIT compares in its fourth slot. On line 255 that must be the WAIT for the line's end; after it, the
// next line's own WAIT will do. In the line's very last slot neither works, so an idle MOVE takes the time.
// A line of NTSC may have either length.
uint16_t line_255_ending(const CopperLine *line, const Timing *timing)
{
    int compare = line->count ? line->ops[line->count - 1].slot + MOVE_SLOTS + WAIT_SLOTS - 1 : 0;
    if (compare >= timing->next_line + timing->has_long_lines)
        return 0;
    return timing->h[compare] >= ODD_SLOT ? NO_REGISTER : WAIT_FOR_WRAP;
}
