// A picture as split files, a file for each part, and the addresses where a demo loads them.
#pragma once

#include "formats/c64_bitmap.h"

typedef enum {
    PART_BITMAP,
    PART_SCREEN,
    PART_COLOUR,
    PART_COLOUR_PAIRS,
    PART_BACKGROUND,
    PART_COUNT
} BitmapPart;

enum {
    NO_ADDRESS = 0,
    FIRST_ADDRESS = 2, // after the processor's port
    LAST_ADDRESS = 0xffff,
    IO_START = 0xd000,
    COLOUR_RAM = 0xd800,
    IO_END = 0xe000
};

typedef struct {
    int of[PART_COUNT];
} LoadAddresses;

// Adds those of a list such as "map=$2000,scr=$400".
bool addresses_parse(const char *list, LoadAddresses *addresses, GError **error);

bool addresses_are_given(const LoadAddresses *addresses);

// Those of the parts that the mode has.
LoadAddresses addresses_in_mode(LoadAddresses addresses, const BitmapMode *mode);

// Refuses parts that overlap, that run past the end of memory, or that would overwrite Sparkle.
bool addresses_check(const LoadAddresses *addresses, int cells, bool is_for_sparkle, GError **error);

// Whether the part goes to colour RAM or the background's register, and not to the RAM under them.
bool part_is_for_io(BitmapPart part, int address);

// Of the part's own file, without a load address.
C64Layout part_layout(BitmapPart part, int cells);
