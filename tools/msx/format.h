// The bytes of an asset's buffers, which docs/msx-formats.md describes.
#pragma once

#include "tools/msx/hardware.h"

enum {
    // A level's streams begin with these.
    HEADER_FIRST_ENTRY = 0,
    HEADER_SPRITES = 1,
    HEADER_PAT_STREAM = 2, // a bank, counted from the header's, and an address
    HEADER_SAT_STREAM = 5,
    HEADER_SPLIT = 8,
    HEADER_LINES = 9,
    HEADER_BACKDROP = 10,
    HEADER_FRAMES = 11,
    HEADER_PALETTE = 13,
    HEADER_BYTES = HEADER_PALETTE + 2 * PALETTE_ENTRIES,

    // With --reversible these take the place of the two streams.
    HEADER_INDEX = 2, // its offset, in entries
    HEADER_KEY_LIST = 4,
    HEADER_GAMEPLAY = 6,
    PLACE_BYTES = 3,
    INDEX_ENTRY_BYTES = PLACE_BYTES + 1,
    LOOKS_BYTES = 2 * SAT_ENTRIES,
    MOST_STEPS = 2, // in a frame
    MAX_COLOUR_TABLES = 256,
    MAX_KEY_FRAMES = 256,
    MAX_REVERSIBLE_FRAMES = 61440, // the player adds the index's offset in 16 bits
    MAX_REVERSIBLE_PATTERNS = 1 << 16,

    // In place of a record
    MARK_END = 0xfe,
    MARK_NEXT_BANK = 0xff,

    UPLOAD_BYTES = 5,
    PARKED = 0, // in place of a sprite's X

    CAMERA_AXIS_BYTES = 3,
    CAMERA_BYTES = 2 * CAMERA_AXIS_BYTES,
    CELL_BYTES = 2
};

static inline int banks_of(size_t bytes)
{
    return (int)((bytes + BANK_BYTES - 1) / BANK_BYTES);
}
