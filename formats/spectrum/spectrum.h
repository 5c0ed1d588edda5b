// The ZX Spectrum 128's memory, and the files that its emulators and its tape and disk systems take.
// The memory and its port are as in the comp.sys.sinclair FAQ's "128K ZX Spectrum Reference".
#pragma once

#include "lib/image.h"

enum {
    ZX_WIDTH = 256,
    ZX_HEIGHT = 192,
    ZX_COLUMNS = 32,
    ZX_ROWS = 24,
    ZX_BITMAP_BYTES = 6144,
    ZX_ATTRIBUTE_BYTES = 768,
    ZX_SCREEN_BYTES = ZX_BITMAP_BYTES + ZX_ATTRIBUTE_BYTES,
    ZX_BANKS = 8,
    ZX_PAGE_BYTES = 256, // addresses that share their high byte
    ZX_BANK_BYTES = 16384,
    ZX_SCREEN_BANK = 5, // always at $4000
    ZX_CODE_BANK = 2,   // always at $8000
    ZX_SHADOW_BANK = 7, // holds the second screen
    // Port $7FFD takes the number of the bank for $C000, and these.
    ZX_SHOW_SHADOW = 0x08,
    ZX_BASIC_ROM = 0x10,
    TRD_SECTOR_BYTES = 256
};

// An attribute is FBPP PIII: flash, bright, paper and ink. A colour's bits are green, red and blue, so a
// higher number is lighter.
enum {
    ZX_BLACK = 0,
    ZX_WHITE = 7,
    ZX_BRIGHT = 0x40,
    ZX_FLASH = 0x80
};

static inline int zx_attribute(int ink, int paper)
{
    return ink | paper << 3;
}

static inline int zx_ink(int attribute)
{
    return attribute & 7;
}

static inline int zx_paper(int attribute)
{
    return attribute >> 3 & 7;
}

#define ZX_MACHINES "128k|plus3|pentagon"

typedef enum {
    ZX_128K,
    ZX_PLUS3, // and the +2A, which is the same without the drive
    ZX_PENTAGON
} ZxMachine;

typedef struct {
    uint8_t banks[ZX_BANKS][ZX_BANK_BYTES];
} ZxMemory;

// Where the processor sees a bank's first byte.
static inline int zx_bank_address(int bank)
{
    if (bank == ZX_SCREEN_BANK)
        return 0x4000;
    return bank == ZX_CODE_BANK ? 0x8000 : 0xc000;
}

// The file without the 128-byte header that +3DOS puts before it, if it has one.
GBytes *plus3dos_body(GBytes *file);

// The ZX_SCREEN_BYTES of a screen. A bare bitmap gets black ink on white paper.
GBytes *scr_file_read(GBytes *file, GError **error);

// How colours 0 to 7 are drawn, and from 8 their bright forms.
static inline Colour zx_colour(int number)
{
    unsigned level = number & 8 ? 0xff : 0xc0;
    return colour_from_rgb(number & 2 ? level : 0, number & 4 ? level : 0, number & 1 ? level : 0);
}

// A screen as art, with those colours for indices. Flashing is ignored.
Image *zx_screen_picture(const uint8_t *screen, GError **error);

// A version 3 snapshot that starts at `start` with interrupts off.
GBytes *z80_file_write(const ZxMemory *memory, ZxMachine machine, int start);

// A BASIC program that runs from `first_line`, and the blocks that it loads in turn.
typedef struct {
    const char *name; // ASCII; it is cut to fit
    GBytes *basic;
    int first_line;
    GPtrArray *blocks; // of GBytes, each of at most ZX_BANK_BYTES
} ZxRelease;

// The blocks have no headers, and their flag is $FF.
GBytes *tap_file_write(const ZxRelease *release);

// An 80-track, double-sided TR-DOS disk. The program is "boot", and the blocks follow it without a gap.
GBytes *trd_file_write(const ZxRelease *release);
