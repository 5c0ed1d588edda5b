// What the models of the two players share: reading a record, and the parts of it that are the same.
#pragma once

#include "tools/msx/model/state.h"

// Reads within one bank.
typedef struct {
    const uint8_t *bytes;
    int at, end;
    bool overran;
} StreamRecord;

static inline StreamRecord record_at(const StoredLevel *stored, int at)
{
    return (StreamRecord){stored->streams.bytes, at,
                          MIN((at / BANK_BYTES + 1) * BANK_BYTES, stored->streams.size)};
}

static inline int take(StreamRecord *record)
{
    record->overran |= record->at >= record->end;
    return record->overran ? 0 : record->bytes[record->at++];
}

static inline int take_word(StreamRecord *record)
{
    int low = take(record);
    return take(record) << 8 | low;
}

// Takes an address in the window, and gives its offset in the streams. `bank` is counted from their first.
bool take_address(StreamRecord *record, int bank, int *at, GError **error);

// Fails if it was read past its end.
bool check_record(const StreamRecord *record, GError **error);

bool take_pats(ParallaxPlayer *player, StreamRecord *record, GError **error);

// Writes the SAT, and adds the time of all that the two players' parallax_frame have in common.
void take_entries(ParallaxPlayer *player, StreamRecord *record);

// See player_scroll_tstates.
int scrolling_tstates(const ParallaxPlayer *player);

// `target` is the word that the VRAM address is set from, and `from` an offset in the patterns. It fails on a
// slot that is on show, or is below `first_slot`.
bool copy_pattern(ParallaxPlayer *player, int target, int from, int first_slot, GError **error);

// The time that it takes to select banks that many times.
int paging_tstates(const StoredLevel *stored, int times);
