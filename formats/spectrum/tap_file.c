#include "formats/spectrum/spectrum.h"

#include "formats/bytes.h"

enum {
    HEADER_FLAG = 0x00,
    DATA_FLAG = 0xff,
    HEADER_BYTES = 17,
    NAME_BYTES = 10
};

static void add_block(GByteArray *tape, uint8_t flag, GBytes *content)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(content, &size);
    uint8_t start[3] = {[2] = flag};
    write_le(start, 2, (uint32_t)size + 2);
    uint8_t parity = flag;
    for (size_t at = 0; at < size; at++)
        parity ^= bytes[at];
    g_byte_array_append(tape, start, sizeof start);
    g_byte_array_append(tape, bytes, (guint)size);
    g_byte_array_append(tape, &parity, 1);
}

GBytes *tap_file_write(const ZxRelease *release)
{
    uint32_t length = (uint32_t)g_bytes_get_size(release->basic);
    uint8_t fields[HEADER_BYTES] = {0}; // type 0 is a program
    memset(fields + 1, ' ', NAME_BYTES);
    memcpy(fields + 1, release->name, MIN(strlen(release->name), NAME_BYTES));
    write_le(fields + 11, 2, length);
    write_le(fields + 13, 2, (uint32_t)release->first_line);
    write_le(fields + 15, 2, length); // where its variables begin
    g_autoptr(GBytes) header = g_bytes_new(fields, sizeof fields);

    GByteArray *tape = g_byte_array_new();
    add_block(tape, HEADER_FLAG, header);
    add_block(tape, DATA_FLAG, release->basic);
    for (guint at = 0; at < release->blocks->len; at++)
        add_block(tape, DATA_FLAG, release->blocks->pdata[at]);
    return g_byte_array_free_to_bytes(tape);
}
