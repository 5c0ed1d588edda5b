// The steps that moves are made of. Each leaves the cell showing what it showed, or leaves it alone.
#pragma once

#include "lib/search/anneal.h"
#include "tools/c64/encode/cell.h"

typedef struct {
    const CellGrid *grid;
    const Move *move;
} Mover;

// For each code, the code that its pixels go to.
typedef uint8_t Shuffle[MAX_CODES];

static inline int mover_roll(const Mover *mover, int sides)
{
    return random_below(mover->move->random, sides);
}

static inline bool mover_chance(const Mover *mover, int percent)
{
    return mover_roll(mover, 100) < percent;
}

static inline bool mover_has_cell(const Mover *mover, int number)
{
    return number >= 0 && number < mover->grid->count;
}

static inline bool mover_may_change(const Mover *mover, int number)
{
    const Move *move = mover->move;
    return number >= move->first_site && number < move->end_site && draft_has_room(move->draft, CELL_WRITES);
}

static inline void mover_read_colours(const Mover *mover, int number, uint8_t *colours)
{
    cell_read_colours(mover->grid, mover->move->draft->data, number, colours);
}

// The two codes that read the screen byte, a bit each.
static inline uint32_t mover_screen_codes(const Mover *mover)
{
    return 1U << grid_code_of(mover->grid, SLOT_SCREEN_HIGH) |
           1U << grid_code_of(mover->grid, SLOT_SCREEN_LOW);
}

static inline int mover_colour_ram_code(const Mover *mover)
{
    return grid_code_of(mover->grid, SLOT_COLOUR_RAM);
}

// One of the set bits, at random.
int mover_pick(const Mover *mover, uint32_t set);

// Moves the cell's colours among its slots. Its spare slots then take the colours of the cell `source`,
// unless that is NOWHERE.
void cell_shuffle(const Mover *mover, int number, const Shuffle shuffle, int source);

// Puts a colour in a slot that is spare, or swaps it there from another slot.
bool cell_put_colour(const Mover *mover, int number, int code, uint8_t colour, bool may_swap);

// Takes these colours as far as they fit, and changes them to what it took. The `required` codes, a bit each,
// must be taken whole.
bool cell_take_colours(const Mover *mover, int number, uint8_t *colours, uint32_t required);

// The same with the screen byte of one cell and the colour RAM of another.
bool cell_copy_colours(const Mover *mover, int number, int screen_source, int colour_source,
                       uint32_t required);

// Where two slots hold one colour, a pixel may take either. This chooses them so that bytes match others.
void cell_respell(const Mover *mover, int number);

// Sets a byte of the cell's bitmap, if the new value shows the same pixels.
void cell_respell_byte(const Mover *mover, int number, int place, uint8_t value);
