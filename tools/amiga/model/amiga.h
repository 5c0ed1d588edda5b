// The state of the modelled machine: chip RAM, the registers and the sprite channels.
#pragma once

#include "tools/amiga/chipset.h"

typedef struct {
    uint32_t pointer;
    uint16_t position, control, data, datb;
    bool is_armed, is_fetching;
    // On this line; the last two may be -1.
    int settled_x; // all to the left is drawn
    int last_start, last_edge;
} Channel;

// What a frame cost, in bus cycles.
typedef struct {
    int copper, worst_line; // of the instructions in the metered range
    int all_copper, sprites, bitplanes;
    int least_slack; // pixels between a write and the nearest sprite that it must reach or miss
} Usage;

typedef struct {
    uint8_t ram[CHIP_RAM];
    bool is_ntsc, is_long_line;
    uint32_t first_list;               // COP1LC
    uint32_t metered_from, metered_to; // addresses
    uint16_t registers[256];
    Channel channels[CHANNELS];
    // Of the last frame.
    Usage usage;
    bool is_taken[FRAME_LINES][LINE_CLOCKS + 1]; // by refresh, sprites, planes or the Copper
} Amiga;

static inline uint16_t chip_word(const Amiga *amiga, uint32_t address)
{
    const uint8_t *bytes = amiga->ram + (address & (CHIP_RAM - 2));
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline void chip_set_word(Amiga *amiga, uint32_t address, unsigned value)
{
    uint8_t *bytes = amiga->ram + (address & (CHIP_RAM - 2));
    bytes[0] = (uint8_t)(value >> 8);
    bytes[1] = (uint8_t)value;
}
