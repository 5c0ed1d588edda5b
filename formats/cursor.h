// Reads a file from front to back. Past its end nothing is taken and `is_cut` is set, so one check can follow
// many reads.
#pragma once

#include "formats/bytes.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool is_cut;
} ByteCursor;

static inline ByteCursor cursor_of(GBytes *file)
{
    return (ByteCursor){g_bytes_get_data(file, NULL), g_bytes_get_size(file)};
}

static inline ByteCursor take(ByteCursor *cursor, size_t count)
{
    cursor->is_cut |= count > cursor->size;
    ByteCursor part = {cursor->bytes, MIN(count, cursor->size)};
    cursor->bytes += part.size;
    cursor->size -= part.size;
    return part;
}

// Numbers are little-endian.
static inline uint32_t take_number(ByteCursor *cursor, size_t bytes)
{
    ByteCursor part = take(cursor, bytes);
    return read_le(part.bytes, (int)part.size);
}

static inline int take_byte(ByteCursor *cursor)
{
    return (int)take_number(cursor, 1);
}

static inline int take_word(ByteCursor *cursor)
{
    return (int)take_number(cursor, 2);
}

// `count` entries of `size` bytes. They may be looked at only if the cursor is not cut.
static inline const uint8_t *take_table(ByteCursor *cursor, int64_t count, int size)
{
    return take(cursor, (size_t)MIN(count * size, (int64_t)cursor->size + 1)).bytes;
}

// Each ends in a zero.
static inline void skip_strings(ByteCursor *cursor, int count)
{
    while (count > 0 && !cursor->is_cut)
        count -= take_byte(cursor) == 0;
}
