// A C64's memory, as a program is laid out in it.
#pragma once

#include "lib/mos6502.h"

// What a .prg that BASIC runs may fill.
enum {
    LOAD_ADDRESS = 0x0801,
    LOAD_END = 0xd000
};

typedef struct {
    uint8_t bytes[MEMORY_BYTES];
    bool is_taken[MEMORY_BYTES];
    int end; // of what memory_take has given out
} Memory;

// Takes the lowest place between two addresses that has room and is a multiple of `alignment`. Returns it, or
// 0.
int memory_take(Memory *memory, int size, int alignment, int start, int end);
