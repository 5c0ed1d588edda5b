// Writing records so that none crosses a bank.
#pragma once

#include "tools/msx/format.h"

#include <string.h>

static inline void put_byte(GByteArray *bytes, int value)
{
    g_byte_array_append(bytes, &(uint8_t){(uint8_t)value}, 1);
}

static inline void put_word(GByteArray *bytes, int value)
{
    put_byte(bytes, value);
    put_byte(bytes, value >> 8);
}

static inline void fill_bank(GByteArray *bytes)
{
    guint used = bytes->len;
    g_byte_array_set_size(bytes, (guint)banks_of(used) * BANK_BYTES);
    if (bytes->len > used)
        memset(bytes->data + used, MARK_NEXT_BANK, bytes->len - used);
}

// Empties `record`. A bank's last byte is kept for a mark.
static inline void put_record(GByteArray *stream, GByteArray *record)
{
    if (stream->len % BANK_BYTES + record->len >= BANK_BYTES)
        fill_bank(stream);
    g_byte_array_append(stream, record->data, record->len);
    g_byte_array_set_size(record, 0);
}
