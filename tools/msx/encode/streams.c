#include "tools/msx/encode/streams.h"

#include "tools/msx/encode/streams/kinds.h"

static void write_header(const LevelDesign *design, int entries, uint8_t *header)
{
    header[HEADER_FIRST_ENTRY] = (uint8_t)design->setup->gameplay_sprites;
    header[HEADER_SPRITES] = (uint8_t)entries;
    header[HEADER_SPLIT] = (uint8_t)design->level->split;
    header[HEADER_LINES] = (uint8_t)design->level->lines;
    header[HEADER_BACKDROP] = (uint8_t)design->palette->backdrop;
    write_le(header + HEADER_FRAMES, 2, (uint32_t)design->level->frames);
    for (int entry = 0; entry < PALETTE_ENTRIES; entry++) {
        unsigned ink = design->palette->inks[entry];
        write_le(header + HEADER_PALETTE + 2 * entry, 2,
                 (ink & 0700) << 2 | (ink & 0070) << 1 | (ink & 0007));
    }
}

Streams streams_write(const LevelDesign *design, RecordSet *store, GError **error)
{
    Streams streams = {g_byte_array_set_size(g_byte_array_new(), HEADER_BYTES)};
    g_autoptr(Seating) seating = seating_new(design);
    write_header(design, seating->count, streams.bytes->data);
    if (!design->setup->is_reversible)
        write_forward_streams(design, seating, store, &streams);
    else if (!write_reversible_stream(design, seating, store, streams.bytes, error))
        g_clear_pointer(&streams.bytes, g_byte_array_unref);
    return streams;
}
