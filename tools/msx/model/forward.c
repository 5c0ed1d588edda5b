#include "tools/msx/model/forward.h"

#include "tools/msx/model/record.h"

// T-states of the paths through the player, without its paging. tests/tools/msx_player_test.c checks them on
// a Z80.
enum {
    FRAME_BASE = 158,
    NEXT_BANK = 131,
    SOME_YS = 26,
    NEW_Y = 98,
    SOME_COLOURS = 0,
    NEW_COLOURS = 378,
    UPLOAD_BASE = 114,
    SOME_UPLOADS = 13,
    UPLOAD = 815
};

static int peek(const StoredLevel *stored, int at)
{
    return at < stored->streams.size ? stored->streams.bytes[at] : -1;
}

static StreamRecord next_record(const StoredLevel *stored, int at, int *tstates)
{
    for (; peek(stored, at) == MARK_NEXT_BANK; *tstates += NEXT_BANK + paging_tstates(stored, 1))
        at = (at / BANK_BYTES + 1) * BANK_BYTES;
    StreamRecord record = record_at(stored, at);
    record.overran = peek(stored, at) == MARK_END;
    return record;
}

static bool end_record(const StreamRecord *record, int *at, GError **error)
{
    *at = record->at;
    return check_record(record, error);
}

static bool apply_changes(ParallaxPlayer *player, StreamRecord *record, GError **error)
{
    const StoredLevel *stored = player->stored;
    int ys = take(record);
    player->frame_tstates += ys ? SOME_YS + ys * NEW_Y : 0;
    while (ys--) {
        int sprite = take(record);
        if (sprite >= stored->sprites)
            return damaged(error, "a Y is for a sprite that the level does not have");
        player->ys[sprite] = (uint8_t)take(record);
    }
    int tables = take(record);
    player->frame_tstates += tables ? SOME_COLOURS + tables * NEW_COLOURS : 0;
    while (tables--) {
        int offset = take_word(record);
        if (offset < stored->first_entry * SPRITE_ROWS ||
            offset > (stored->first_entry + stored->sprites - 1) * SPRITE_ROWS)
            return damaged(error, "colours are for a sprite that the level does not have");
        for (int row = 0; row < SPRITE_ROWS; row++)
            player->vram[SPRITE_COLOURS_ADDRESS + offset + row] = (uint8_t)take(record);
    }
    return true;
}

static bool take_upload(ParallaxPlayer *player, StreamRecord *record, int first_slot, GError **error)
{
    int target = take_word(record);
    int bank = take(record);
    int source = take_word(record);
    if (record->overran)
        return true;
    if ((source & 0xc01c) != BANK_WINDOW)
        return damaged(error, "an upload has an address out of range");
    return copy_pattern(player, target, ((source & 3) << 8 | bank) << 14 | (source & 0x3fe0), first_slot,
                        error);
}

static bool run_uploads(ParallaxPlayer *player, int first_slot, GError **error)
{
    player->upload_tstates = UPLOAD_BASE + paging_tstates(player->stored, 1);
    StreamRecord record = next_record(player->stored, player->pat_at, &player->upload_tstates);
    player->uploads = take(&record);
    player->upload_tstates +=
        player->uploads ? SOME_UPLOADS + player->uploads * (UPLOAD + paging_tstates(player->stored, 2)) : 0;
    for (int done = 0; done < player->uploads; done++)
        if (!take_upload(player, &record, first_slot, error))
            return false;
    return end_record(&record, &player->pat_at, error);
}

bool forward_upload(ParallaxPlayer *player, GError **error)
{
    return run_uploads(player, player->stored->gameplay_patterns, error);
}

static bool find_stream(const StoredLevel *stored, int field, int *at, GError **error)
{
    StreamRecord header = record_at(stored, field);
    int bank = take(&header);
    return take_address(&header, bank, at, error);
}

bool forward_init(ParallaxPlayer *player, GError **error)
{
    const StoredLevel *stored = player->stored;
    StreamRecord record = record_at(stored, HEADER_BYTES);
    if (!apply_changes(player, &record, error) || !end_record(&record, &player->pat_at, error))
        return false;
    do {
        if (!run_uploads(player, 0, error))
            return false;
    } while (player->uploads);
    return find_stream(stored, HEADER_PAT_STREAM, &player->pat_at, error) &&
           find_stream(stored, HEADER_SAT_STREAM, &player->sat_at, error);
}

bool forward_frame(ParallaxPlayer *player, GError **error)
{
    player->frame_tstates = FRAME_BASE;
    StreamRecord record = next_record(player->stored, player->sat_at, &player->frame_tstates);
    if (!take_pats(player, &record, error) || !apply_changes(player, &record, error))
        return false;
    take_entries(player, &record);
    return end_record(&record, &player->sat_at, error);
}

bool forward_finish(const ParallaxPlayer *player, GError **error)
{
    return (peek(player->stored, player->pat_at) == MARK_END &&
            peek(player->stored, player->sat_at) == MARK_END) ||
           damaged(error, "a stream goes on after the last frame");
}
