#include "tools/amiga/model/stopwatch.h"

enum {
    ACCESS_CYCLES = 4, // of the 68000, which is two colour clocks. Nearly all its cycles are spent so
    BLIT_START_CLOCKS = 4,
    MOST_CLOCKS = 8 * LINE_CLOCKS * FRAME_LINES
};

// The 68000's cycles, added up from the instruction times in chapter 8 of Motorola's M68000 User's Manual.
typedef struct {
    int before;    // may overlap the last blit
    int after;     // waiting for that, if it is not 0
    int per_block; // of 16 lines
} Cycles;

static const Cycles cycles_of[] = {
    [WORK_CALL] = {1980},
    [WORK_NEW_JOB] = {400},
    [WORK_POINTERS] = {1160},
    [WORK_FETCH_TILES] = {770, .per_block = 384},
    [WORK_FETCH_BUFFER] = {900, .per_block = 340},
    [WORK_PATCHING] = {170, 400},
    [WORK_FILL] = {92, 72},
    [WORK_MASKED_FILL] = {112, 250},
    [WORK_COPYING] = {60, 90},
    [WORK_COPY] = {94, 72},
};

typedef struct {
    const Amiga *amiga;
    int y, h, clocks;
    int blit_cycles;    // still to run
    bool blit_has_gaps; // with only D on, every other cycle is idle, and the processor may have it
} Bus;

// Lets one colour clock pass, and returns whether the processor could have had it. With BLTPRI it comes last:
// HRM chapter 6, "Blitter Operations and System DMA".
static bool tick(Bus *bus)
{
    bool is_free = bus->clocks++ > MOST_CLOCKS || !bus->amiga->is_taken[bus->y][bus->h];
    if (++bus->h == LINE_CLOCKS) {
        bus->h = 0;
        bus->y = (bus->y + 1) % frame_lines(bus->amiga->is_ntsc);
    }
    if (!is_free || !bus->blit_cycles)
        return is_free;
    return --bus->blit_cycles % 2 && bus->blit_has_gaps;
}

static void run_processor(Bus *bus, int cycles)
{
    for (; cycles > 0; cycles -= ACCESS_CYCLES) {
        while (!tick(bus)) {
        }
        tick(bus);
    }
}

static void wait_for_blitter(Bus *bus)
{
    while (bus->blit_cycles)
        tick(bus);
}

double stopwatch_lines(const Amiga *amiga, const GArray *work, int call_line)
{
    Bus bus = {amiga, call_line};
    for (guint at = 0; at < work->len; at++) {
        Work item = g_array_index(work, Work, at);
        Cycles cycles = cycles_of[item.kind];
        run_processor(&bus, cycles.before + cycles.per_block * item.words / 16);
        if (!cycles.after)
            continue;
        wait_for_blitter(&bus);
        run_processor(&bus, cycles.after);
        bus.blit_cycles = item.words ? BLIT_WORD_CYCLES * item.words + BLIT_START_CLOCKS : 0;
        bus.blit_has_gaps = item.kind == WORK_FILL;
    }
    wait_for_blitter(&bus);
    return bus.clocks / (double)LINE_CLOCKS;
}
