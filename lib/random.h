// A seeded generator (SplitMix64) that gives the same numbers on every machine.
#pragma once

#include "lib/bits.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint32_t random_next(Random *random)
{
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(mixed >> 32);
}

// From 0 to bound - 1.
static inline int random_below(Random *random, int bound)
{
    return (int)((uint64_t)random_next(random) * (uint64_t)bound >> 32);
}

static inline bool random_one_in(Random *random, int chances)
{
    return random_below(random, chances) == 0;
}

// Metropolis's rule, drawn ahead: by how much a move may worsen the cost at a temperature that is in
// sixteenths of its unit.
static inline int random_allowance(Random *random, int heat)
{
    const int ln2_times_256 = 177;
    int surprise = 32 * 256 - log2_fixed(random_next(random) | 1);
    return surprise * heat / 16 * ln2_times_256 / (256 * 256);
}
