// Facts about the PAL OCS chipset. Horizontal places are `h`, in colour clocks, or `x`, in low-resolution
// pixels as a sprite's position counts them: x is one less than the display window's own coordinate.
#pragma once

enum {
    CHANNELS = 8,
    SPRITE_WIDTH = 16,
    LINE_CLOCKS = 227,
    FRAME_LINES = 313,
    FIRST_SPRITE_LINE = 25, // DMA fetches each channel's first control words here
    X_LIMIT = 512,
    COLOUR_REGISTERS = 32,
    MAX_PLANES = 6,
    // Bus cycles, as the Copper's users count them.
    MOVE_CYCLES = 2,
    WAIT_CYCLES = 3,
    BLIT_WORD_CYCLES = 2
};

// Offsets from $DFF000.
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

// Each pair of channels has three colours of its own, for the codes 1 to 3.
static inline int sprite_colour(int pair, int code)
{
    return 16 + 4 * pair + code;
}
