#include "tools/amiga/encode/list.h"

#include "tools/amiga/format.h"

GByteArray *list_new(const Ink colours[4])
{
    GByteArray *list = g_byte_array_new();
    for (unsigned half = 0; half < 2 * CHANNELS; half++)
        list_add(list, SPR0PT + 2 * half, 0);
    while (list->len < LIST_COLOURS)
        list_add(list, NO_REGISTER, 0);
    for (int pair = 0; pair < CHANNELS / 2; pair++)
        for (int code = 1; code < 4; code++)
            list_add(list, (unsigned)(COLOR00 + 2 * sprite_colour(pair, code)), colours[code]);
    return list;
}

void list_add_colour_writes(GByteArray *list, GByteArray *slots, const ScreenSetup *setup,
                            const Timing *timing, int y)
{
    int writes = setup_colour_writes(setup, y);
    if (!writes)
        return;
    list_add(list, op_first_word(&(CopperOp){WAIT_OP, .slot = (int16_t)timing->colour_slot}, timing, y),
             WAIT_MASK);
    append_be(slots, 4, list->len);
    while (writes--)
        list_add(list, NO_REGISTER, 0);
}

int list_colour_write_bytes(const ScreenSetup *setup, int y)
{
    int writes = setup_colour_writes(setup, y);
    return writes ? 4 * (1 + writes) : 0;
}

bool list_add_slots(Asset *asset, const GByteArray *slots, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(slots->data, slots->len);
    return slots->len == 0 || asset_add_raw(asset, "slots", bytes, error);
}

void list_add_line(GByteArray *list, const CopperLine *line, const Timing *timing, int y)
{
    for (const CopperOp *op = line->ops; op < line->ops + line->count; op++)
        list_add(list, op_first_word(op, timing, y), op->target == WAIT_OP ? WAIT_MASK : op->value);
}

void list_add_end(GByteArray *list)
{
    for (int bytes = 0; bytes < JUMP_BYTES; bytes += 4)
        list_add(list, 0xffff, WAIT_MASK);
}

void list_set_address(GByteArray *list, size_t offset, unsigned address)
{
    write_be(list->data + offset, 2, address >> 16);
    write_be(list->data + offset + 4, 2, address & 0xffff);
}

uint32_t sprite_control_words(int x, int top, int lines)
{
    int stop = top + lines;
    unsigned position = (unsigned)((top & 255) << 8 | x >> 1);
    return position << 16 | (unsigned)((stop & 255) << 8 | (top >> 8) << 2 | (stop >> 8) << 1 | (x & 1));
}
