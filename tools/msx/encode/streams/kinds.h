// The two kinds of streams, and what they share. Each goes on from a header, and fills in its places.
#pragma once

#include "formats/bytes.h"
#include "tools/msx/banks.h"
#include "tools/msx/encode/streams/sat.h"

void write_forward_streams(const LevelDesign *design, const Seating *seating, RecordSet *store,
                           Streams *streams);
bool write_reversible_stream(const LevelDesign *design, const Seating *seating, RecordSet *store,
                             GByteArray *stream, GError **error);

// Returns the pattern's number.
static inline int store_pattern(RecordSet *store, const SpriteShape *shape)
{
    uint8_t pattern[PATTERN_BYTES];
    for (int row = 0; row < SHAPE_SIDE; row++) {
        pattern[row] = (uint8_t)(shape->rows[row] >> 8);
        pattern[SHAPE_SIDE + row] = (uint8_t)shape->rows[row];
    }
    return record_set_intern(store, pattern);
}

// The VRAM address of a slot, which is counted from the PAT's first.
static inline void put_slot(GByteArray *record, const SpriteSetup *setup, int pat, int slot)
{
    int address = (first_pat(setup) + pat) * PAT_BYTES + slot * PATTERN_BYTES;
    put_word(record, VRAM_WRITE | address % BANK_BYTES | address / BANK_BYTES);
}

static inline void write_place(uint8_t *bytes, int offset)
{
    bytes[0] = (uint8_t)(offset / BANK_BYTES);
    write_le(bytes + 1, 2, (uint32_t)(BANK_WINDOW + offset % BANK_BYTES));
}

// The upload of this number if it is made during the frame, or else NULL.
static inline const Upload *upload_during(const UploadSchedule *schedule, guint number, int frame)
{
    const Upload *upload =
        number < schedule->uploads->len ? &g_array_index(schedule->uploads, Upload, number) : NULL;
    return upload && upload->frame == frame ? upload : NULL;
}
