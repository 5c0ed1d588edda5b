// The byte layouts that the players read, which docs/amiga-formats.md describes. Numbers are big-endian.
#pragma once

// A list: the sprite pointers and a way out, then the first colours, the lines and a second way out.
enum {
    JUMP_BYTES = 12,
    LIST_EXIT = 64,
    LIST_COLOURS = LIST_EXIT + JUMP_BYTES,
    LIST_LINES = LIST_COLOURS + 48,
    WAIT_MASK = 0xfffe,
    FIRST_HOLE_BYTES = 4 + JUMP_BYTES
};

enum {
    CONTROL_BYTES = 4, // before and after a sprite's lines
    SPRITE_LINE_BYTES = 4,
    TILE_LINES = 16,
    TILE_BYTES = TILE_LINES * SPRITE_LINE_BYTES,
    MAX_TILES = 65536,
    MAX_WORLD_COLUMNS = 8192,
    MAX_BUFFER_COLUMNS = 1024,
    MAX_PERIOD = 8,
    MAX_COLOUR_WRITES = 8 // fit between the end of one line and the left border of the next
};

// The schedule's header.
enum {
    SCHEDULE_LIST_BYTES = 0,
    SCHEDULE_AREA_BYTES = 4,
    SCHEDULE_LINES = 8,
    SCHEDULE_COLUMNS = 10,
    SCHEDULE_WORLD = 12,
    SCHEDULE_PERIOD = 14,
    SCHEDULE_BANKS = 16,
    SCHEDULE_LEAD = 18,
    SCHEDULE_BUFFERS = 20,
    SCHEDULE_CHANNELS = 22,
    SCHEDULE_PATCHES = 86,
    CHANNEL_BYTES = 8,
    IN_RING = 0xffff
};

// Each frame has these groups of patches, each after its count.
typedef enum {
    FILLS,
    LIST_COPIES,
    SPRITE_COPIES,
    GROUPS
} Group;

enum {
    FILL_BYTES = 26,
    COPY_BYTES = 12
};

// A speed counts 256ths of a pixel a frame.
enum {
    SPEED_UNIT = 256
};

static inline int top_speed(int period)
{
    return 2 * SPEED_UNIT / period;
}
