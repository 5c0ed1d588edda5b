// Facts about the V9938 and the cartridge. Sections are those of the MSX2 Technical Handbook,
// chapter 4 (github.com/Konamiman/MSX2-Technical-Handbook). The rest was measured in openMSX.
#pragma once

#include "lib/image.h"

enum {
    SCREEN_WIDTH = 256,
    SHORT_SCREEN = 192, // lines
    TALL_SCREEN = 212,
    VRAM_BYTES = 128 << 10, // section 1.2
    VRAM_WRITE = 0x4000,    // in an address that is sent to the control port
    PALETTE_ENTRIES = 16,   // section 1.1, as is the next
    INK_COUNT = 512,

    // Sprite mode 2, with sprites of 16x16: sections 5.3.1 and 5.3.2
    SAT_ENTRIES = 32,
    SPRITES_ON_A_LINE = 8,
    PATTERN_BYTES = 32,
    PAT_SLOTS = 64,
    PAT_BYTES = PAT_SLOTS * PATTERN_BYTES,
    EARLY_CLOCK = 0x80, // in a row's colour: draw it 32 pixels to the left
    EARLY_CLOCK_PIXELS = 32,

    CHARACTER_SIDE = 8,
    CHARACTER_BYTES = 16, // in SCREEN 4: 8 of pattern and 8 of colours

    BANK_BYTES = 16 << 10,
    BANK_WINDOW = 0x8000, // where the players see a bank
    CARTRIDGE_BANKS = 256,
    UNMAPPED_ROM_BYTES = 32 << 10, // 4000h-BFFFh

    MOST_SCROLL = 7, // pixels to the left, with R#18

    TSTATES_A_SECOND = 3579545,
    LINE_TSTATES = 228,
    FRAME_TSTATES_50_HZ = 313 * LINE_TSTATES,
    FRAME_TSTATES_60_HZ = 262 * LINE_TSTATES
};

// A colour that the palette can hold, as the octal digits green, red and blue.
typedef uint16_t Ink;

// Some programs shift the levels up, so that white is E0E0E0, and rounding would darken those.
static inline Ink ink_from_colour(Colour colour)
{
    int white = colour & 0x1f1f1f ? 0xff : 0xe0;
    int levels[3];
    for (int channel = 0; channel < 3; channel++)
        levels[channel] = (colour_channel(colour, channel) * 7 + white / 2) / white;
    return (Ink)(levels[1] << 6 | levels[0] << 3 | levels[2]);
}

static inline Colour ink_colour(Ink ink)
{
    return colour_from_rgb((ink >> 3 & 7U) * 255 / 7, (ink >> 6 & 7U) * 255 / 7, (ink & 7U) * 255 / 7);
}
