// What an LZ packer's tokens cost, in bits. This is all that the optimiser knows about a packer.
#pragma once

#include "lib/bits.h"

#include <stdbool.h>

enum {
    COST_STEPS = 2,
    // Past this, offset_bits must give one answer for 257-320, one for 321-384, and so on.
    LAST_SINGLE_OFFSET = 256,
    OFFSET_CLASS_SIZE = 64
};

// The bits that announce a count of 1 or more: a gamma code (doubling) or a few fixed fields (steps).
typedef struct {
    int base;
    int doubling; // added each time the count reaches a power of two
    struct {
        int count, bits; // added from this count up
    } steps[COST_STEPS];
} CountCost;

typedef struct {
    bool backwards;   // the packer starts at the last byte, so the search must be given the buffer reversed
    int literal_bits; // each literal byte
    CountCost literal_run;
    int min_match;
    int max_offset;
    int (*offset_bits)(int offset);
    CountCost match_length; // counts from min_match, or from 1 in a repeat
    int first_step_reach;   // if set, the first step of match_length is paid only by offsets up to this
    int repeat_bits;        // a match that follows literals and reuses the last offset; 0 if there is none
} CostModel;

static inline int count_cost_bits(const CountCost *cost, int count)
{
    int bits = cost->base + cost->doubling * highest_bit((uint32_t)count);
    for (int step = 0; step < COST_STEPS; step++)
        bits += count >= cost->steps[step].count ? cost->steps[step].bits : 0;
    return bits;
}

static inline int cost_of_literals(const CostModel *model, int length)
{
    return model->literal_bits * length + count_cost_bits(&model->literal_run, length);
}

static inline int cost_of_repeat(const CostModel *model, int length)
{
    return model->repeat_bits + count_cost_bits(&model->match_length, length);
}

// The first step of match_length, where this offset does not pay it.
static inline int cost_waived(const CostModel *model, int offset, int count)
{
    bool waived = model->first_step_reach && offset > model->first_step_reach;
    return waived && count >= model->match_length.steps[0].count ? model->match_length.steps[0].bits : 0;
}

// A match with an offset of its own also pays for that offset.
static inline int cost_of_match_length(const CostModel *model, int offset, int length)
{
    int count = length - model->min_match + 1;
    return count_cost_bits(&model->match_length, count) - cost_waived(model, offset, count);
}
