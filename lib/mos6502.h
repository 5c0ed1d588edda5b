// A 6502: its documented instructions and their cycles, without BRK or decimals. The emulator tests
// hold its counts to those of a timer in VICE.
#pragma once

#include "lib/error.h"

enum {
    MEMORY_BYTES = 0x10000
};

// What a program may do with a byte. Anything else goes to the device, or is a fault.
enum {
    MAY_READ = 1,
    MAY_WRITE = 2
};

typedef struct {
    uint8_t operation, mode, cycles;
    uint8_t writes, reads_after; // the cycles that it ends with
} Instruction;

enum {
    DEVICE_READ = -1 // in place of a value to write
};

typedef struct Cpu Cpu;

struct Cpu {
    uint8_t memory[MEMORY_BYTES], access[MEMORY_BYTES];
    uint8_t a, x, y, stack;
    bool negative, overflow, zero, carry, masks_irq;
    uint16_t pc;
    int cycles, most_cycles;                                  // the second is for cpu_call
    int fault;                                                // the address that was out of bounds, or -1
    uint8_t (*device)(Cpu *cpu, uint16_t address, int value); // may be NULL
    void *context;                                            // for that
    Instruction instructions[256];
    Instruction fetched;
    uint16_t start, operand; // its address, and that of what it works on
};

void cpu_init(Cpu *cpu);
void cpu_allow(Cpu *cpu, int start, int end, int access);

// Puts bytes in memory, and allows that access to them.
void cpu_load(Cpu *cpu, int address, const void *bytes, size_t size, int access);

// An instruction in two steps, so that a machine can tell when its last cycle falls. `cycles` gets its count
// from the first, and what a taken branch adds from the second.
void cpu_fetch(Cpu *cpu);
bool cpu_execute(Cpu *cpu, GError **error);

// Takes an IRQ. Its seven cycles are the caller's to count.
void cpu_interrupt(Cpu *cpu);

// Runs a subroutine to its end. `cycles` then counts it with its JSR and RTS.
bool cpu_call(Cpu *cpu, int address, GError **error);
