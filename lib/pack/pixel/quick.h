// The symbols of --packer pixel-quick, and the model that travels with them. A search for the cheapest slots
// needs both.
#pragma once

#include "lib/pack/pixel/coder.h"

// A symbol is two bits of the bitmap, or says something about a colour.
enum {
    QUICK_SYMBOLS = 4,
    LINE_CODES = 4 * PIXEL_COLUMNS,
    QUICK_CONTEXTS = 256,
    QUICK_COLOUR_CONTEXTS = 16,
    QUICK_SLOTS = 3,    // the screen's high nibble, its low one, and colour RAM
    COST_PER_BIT = 4096 // the unit of costs
};

// What a context expects: its symbols from the likeliest down, and for all but the last, how likely a miss
// is.
typedef struct {
    uint8_t first, order;
    uint8_t doubts[QUICK_SYMBOLS - 1];
} Ranking;

typedef int SymbolTable[QUICK_SYMBOLS]; // one context's counts or costs

// Finds the cheapest rankings for some contexts, and what each symbol then costs. Returns the bits of it all.
int rankings_fit(SymbolTable *counts, int contexts, Ranking *rankings, SymbolTable *costs);

// Codes the rankings, and starts the coder for their symbols.
void rankings_code(Coder *coder, Ranking *rankings, int contexts);

int ranking_code_symbol(Coder *coder, const Ranking *ranking, int symbol);

static inline int quick_context(int above_left, int above, int above_right, int left)
{
    return above_left << 6 | above << 4 | above_right << 2 | left;
}

// Counts, prices or codes a symbol. It returns that symbol, or the one that was read in its place.
typedef int SymbolFunction(void *state, int context, int symbol);

static inline int count_symbol(void *counts, int context, int symbol)
{
    ((SymbolTable *)counts)[context][symbol]++;
    return symbol;
}

// Spells out a cell's colours, and leaves in `own` what the function made of them.
static inline void quick_spell_colours(uint8_t *own, const uint8_t *left, const uint8_t *above, int slots,
                                       SymbolFunction *function, void *state)
{
    enum {
        AS_LEFT,
        AS_ABOVE,
        SPELT,
        NO_KIND,
        HIGH_BITS_CONTEXT = 8,
        LOW_BITS_CONTEXTS = 12
    };
    for (int slot = 0, kind = NO_KIND; slot < slots; slot++) {
        int colour = own[slot];
        int wanted = colour == left[slot] ? AS_LEFT : colour == above[slot] ? AS_ABOVE : SPELT;
        kind = function(state, 2 * kind + (left[slot] != above[slot]), wanted);
        if (kind >= SPELT) {
            int high = function(state, HIGH_BITS_CONTEXT, colour >> 2);
            own[slot] = (uint8_t)(high << 2 | function(state, LOW_BITS_CONTEXTS + high, colour & 3));
        } else {
            own[slot] = kind == AS_LEFT ? left[slot] : above[slot];
        }
    }
}
