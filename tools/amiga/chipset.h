// Facts about the OCS chipset. Horizontal places are `h`, in colour clocks, or `x`, in low-resolution
// pixels as a sprite's position counts them: x is one less than the display window's own coordinate.
//
// HRM is Commodore's Amiga Hardware Reference Manual. What is "measured" was measured in FS-UAE 3.1, as a
// cycle-exact A500, and tests/emulator holds the model to it.
#pragma once

#include "lib/image.h"

enum {
    // HRM chapter 4, "Sprite Hardware".
    CHANNELS = 8,
    SPRITE_WIDTH = 16,
    LINE_COLOURS = 3, // that a sprite has, besides clear
    X_LIMIT = 512,
    // HRM chapter 3, "Playfield Hardware".
    COLOUR_REGISTERS = 32,
    MAX_PLANES = 6,
    // Measured, in PAL. Every other line of NTSC has one clock more.
    LINE_CLOCKS = 227,
    FRAME_LINES = 313,
    // Bus cycles. HRM chapter 2, "What is a Copper Instruction?".
    MOVE_CYCLES = 2,
    WAIT_CYCLES = 3,
    BLIT_WORD_CYCLES = 2, // the player's blits read one word for each that they write
    CHIP_RAM = 512 << 10  // of an A500 as it was sold
};

// Offsets from $DFF000: HRM appendix B. FMODE is AGA's, and a write to NO_REGISTER only takes time.
enum {
    COP2LC = 0x084,
    COPJMP2 = 0x08a,
    DIWSTRT = 0x08e,
    DIWSTOP = 0x090,
    DDFSTRT = 0x092,
    DDFSTOP = 0x094,
    BPL1PT = 0x0e0,
    BPLCON0 = 0x100,
    BPLCON1 = 0x102,
    BPLCON2 = 0x104,
    BPL1MOD = 0x108,
    BPL2MOD = 0x10a,
    SPR0PT = 0x120,
    SPR0POS = 0x140, // each channel has these four, SPRITE_REGISTERS apart
    SPR0CTL = 0x142,
    SPR0DATA = 0x144,
    SPR0DATB = 0x146,
    SPRITE_REGISTERS = 8,
    COLOR00 = 0x180,
    FMODE = 0x1fc,
    NO_REGISTER = 0x1fe
};

// Of a long frame, which is the only kind without interlace.
static inline int frame_lines(bool is_ntsc)
{
    return is_ntsc ? 263 : FRAME_LINES;
}

// DMA fetches each channel's first control words on this line. Measured.
static inline int first_sprite_line(bool is_ntsc)
{
    return is_ntsc ? 20 : 25;
}

// Each pair of channels has three colours of its own, for the codes 1 to 3: HRM chapter 4, "Sprite Color".
static inline int sprite_colour(int pair, int code)
{
    return 16 + 4 * pair + code;
}

// Where the word that is fetched from `h` on begins to show. Measured.
static inline int first_fetched_x(int h)
{
    return 2 * h + 16;
}

// What each plane gives to a line.
static inline int fetched_bytes(int ddfstrt, int ddfstop)
{
    return (ddfstop - ddfstrt) / 4 + 2;
}

// $0RGB, as a colour register holds it. With INK_CLEAR, a pixel that nothing is drawn on, which shows
// COLOR00.
typedef uint16_t Ink;

enum {
    INK_CLEAR = 0x1000,
    INKS = 0x1000
};

static inline Colour colour_from_ink(Ink ink)
{
    return colour_from_rgb((ink >> 8 & 15U) * 17, (ink >> 4 & 15U) * 17, (ink & 15U) * 17);
}
