// A Z80, as far as a renderer needs one: loads, sums, jumps, the stack, block copies and port writes, with
// their T-states. It keeps the sign, zero and carry flags, and stops at any instruction that it cannot do
// exactly.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Z80Bus Z80Bus;
struct Z80Bus {
    uint8_t *slots[4];                             // 16K each. The first is ROM, which the Z80 may not run
    bool writable[256];                            // by the address's high byte
    bool (*out)(Z80Bus *bus, int port, int value); // false refuses the write
};

typedef enum {
    Z80_RUNNING,
    Z80_RETURNED,
    Z80_UNKNOWN_INSTRUCTION,
    Z80_STRAY_JUMP,
    Z80_STRAY_WRITE,
    Z80_STRAY_PORT,
    Z80_TOO_SLOW
} Z80Stop;

typedef struct {
    Z80Stop stop;
    int tstates; // from the routine's first instruction to its RET. A HALT counts as 4
    int address; // of the stray access, or just after the last instruction
} Z80Result;

Z80Result z80_call(Z80Bus *bus, int routine, int hl, int stack, int most_tstates);
