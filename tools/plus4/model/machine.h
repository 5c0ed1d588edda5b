// A Plus/4 that holds the shipped routine and one bank of an asset, and lets them touch only their own
// memory.
#pragma once

#include "lib/asset.h"
#include "tools/plus4/format.h"
#include "tools/plus4/model/cpu.h"
#include "tools/plus4/model/ted.h"

enum {
    SCREEN_CELLS = SCREEN_COLUMNS * SCREEN_ROWS,
    MATRIX_ADDRESS = 0x0800, // of the routine's buffer 0
    CODES_ADDRESS = MATRIX_ADDRESS + TED_CODES_OFFSET,
    CHARSET_ADDRESS = 0xe000
};

typedef struct {
    Cpu cpu;
    Ted ted;
    int width, height; // of a frame, in hires pixels
    bool multicolour, row_test;
    bool compiled;             // the bank may hold code
    bool has_routine;          // otherwise the tables are read in C, and no cycles are counted
    int address, size, frames; // of the bank
    uint8_t background[SCREEN_CELLS];
    int next_spare; // without the routine
} Machine;

// Sets the TED and the attributes as the asset says. Refuses an asset whose numbers do not fit together.
Machine *machine_new(const Asset *asset, guint bank, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, g_free)

// Takes `count` characters and a screen full of their codes.
bool machine_start(Machine *machine, const uint8_t *glyphs, int count, const uint8_t *codes, GError **error);

// Each of these leaves its cycles in the CPU. The first needs a screen without sprites.
bool machine_set_spares(Machine *machine, int first, GError **error);
bool machine_draw(Machine *machine, int frame, int x, int y, GError **error);
bool machine_erase(Machine *machine, GError **error);

// The characters that the bank says a frame can need.
static inline int machine_budget(const Machine *machine, int frame)
{
    return machine->cpu.memory[machine->address + list_offset(LIST_CHARACTERS, machine->frames) + frame];
}

// What machine_draw does without the routine. False if the tables lead out of the bank or out of spares.
bool machine_read_tables(Machine *machine, int frame, int x, int y);
