// Little-endian and big-endian numbers in files.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t read_le(const uint8_t *bytes, int size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static inline void write_le(uint8_t *bytes, int size, uint32_t value)
{
    for (int at = 0; at < size; at++)
        bytes[at] = (uint8_t)(value >> 8 * at);
}

static inline uint32_t read_be(const uint8_t *bytes, int size)
{
    uint32_t value = 0;
    for (int at = 0; at < size; at++)
        value = value << 8 | bytes[at];
    return value;
}

static inline void write_be(uint8_t *bytes, int size, uint32_t value)
{
    for (; size--; value >>= 8)
        bytes[size] = (uint8_t)value;
}

static inline void append_be(GByteArray *array, int size, uint32_t value)
{
    uint8_t bytes[4];
    write_be(bytes, size, value);
    g_byte_array_append(array, bytes, (guint)size);
}

static inline void append_bytes(GByteArray *array, GBytes *bytes)
{
    g_byte_array_append(array, g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes));
}

static inline void reverse_bytes(uint8_t *bytes, int size)
{
    for (int low = 0, high = size - 1; low < high; low++, high--) {
        uint8_t byte = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = byte;
    }
}

static inline bool bytes_start_with(GBytes *file, const char *signature)
{
    size_t length = strlen(signature);
    return g_bytes_get_size(file) >= length && memcmp(g_bytes_get_data(file, NULL), signature, length) == 0;
}

// Text has no control characters, other than the zeros of UTF-16 after its byte-order mark.
static inline bool bytes_are_binary(GBytes *file)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    bool is_utf16 = bytes_start_with(file, "\xff\xfe") || bytes_start_with(file, "\xfe\xff");
    for (size_t at = 0; !is_utf16 && at < size; at++)
        if (bytes[at] < '\t')
            return true;
    return false;
}

// For libraries that pull their input through a callback.
typedef struct {
    GBytes *file;
    size_t used;
} ByteSource;

static inline bool byte_source_take(ByteSource *source, void *out, size_t count)
{
    const void *region = g_bytes_get_region(source->file, 1, source->used, count);
    if (!region)
        return false;
    memcpy(out, region, count);
    source->used += count;
    return true;
}
