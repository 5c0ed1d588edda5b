// Putting one line's register writes in an order, and at times, that keep ahead of the beam.
//
// Time is counted in the bus slots that the Copper can have: a MOVE takes two of them and a WAIT at least
// four.
#pragma once

#include "tools/amiga/chipset.h"
#include "tools/amiga/setup.h"

enum {
    MOVE_SLOTS = 2,
    WAIT_SLOTS = 4,
    MAX_OPS = 64,            // a line has time for 56 MOVEs
    LINE_START = 0,          // for `after`
    NEXT_LINE = X_LIMIT - 1, // for `before`
    WAIT_OP = 1              // for `target`
};

typedef struct {
    int16_t h[LINE_CLOCKS];    // of each slot; those of the next line go on from LINE_CLOCKS
    int16_t release[X_LIMIT];  // the first slot for a MOVE that must not touch a sprite at this x
    int16_t deadline[X_LIMIT]; // the last slot for a MOVE that must reach one
    int first_slot, next_line; // the earliest slot that a line's first MOVE can have; the next line's slot 0
    int colour_slot;           // where the game's colour writes begin, before those
    bool has_long_lines;       // as NTSC has: every other line has one slot more
} Timing;

// A MOVE, or the WAIT that begins a run of them.
typedef struct {
    uint16_t target, value;
    int16_t after, before; // it must land after one sprite has begun, and before another does
    int16_t slot;          // where a MOVE begins; for a WAIT, where the MOVE after it does
    int16_t column;        // in a fixed pattern, the one that it serves
} CopperOp;

typedef struct {
    CopperOp ops[MAX_OPS];
    int count; // past MAX_OPS, some were lost and the line is impossible
    int cycles;
} CopperLine;

// Every sprite may be this much further right, at the least and at the most.
typedef struct {
    int least, most;
} Shift;

void timing_init(Timing *timing, const ScreenSetup *setup);

static inline void line_add(CopperLine *line, int target, unsigned value, int after, int before, int column)
{
    if (line->count++ < MAX_OPS)
        line->ops[line->count - 1] = (CopperOp){(uint16_t)target, (uint16_t)value, (int16_t)after,
                                                (int16_t)before, .column = (int16_t)column};
}

// Whether it writes this register of any channel. The register is given as channel 0's.
static inline bool op_writes(const CopperOp *op, int channel_0)
{
    return (op->target & ~((CHANNELS - 1) * SPRITE_REGISTERS)) == channel_0;
}

// Orders the writes, and adds WAITs and idle MOVEs, for the fewest cycles that it can find. Writes that share
// a deadline keep their order. Returns whether they can all be in time.
bool line_schedule(CopperLine *line, const Timing *timing, Shift shift);

// Keeps a scheduled line's order, and times each run for the most slack. Returns whether that can be done.
bool line_retime(CopperLine *line, const Timing *timing, Shift shift);

// The first word of the instruction for an op on beam line `y`.
uint16_t op_first_word(const CopperOp *op, const Timing *timing, int y);

// The first word of what must follow line 255 before a WAIT for a later line, or 0 if nothing need.
uint16_t line_255_ending(const CopperLine *line, const Timing *timing);
