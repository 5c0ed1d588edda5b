#include "tools/msx/model/player.h"

// T-states of the paths through player/parallax.asm. tests/tools/msx_player_test.c checks them on a Z80.
enum {
    FRAME_BASE = 512,
    FRAME_NEXT_BANK = 147,
    SOME_SPRITES = -5,
    SHOWN_SPRITE = 170,
    PARKED_SPRITE = 151,
    LAST_IS_PARKED = 8,
    SOME_YS = 26,
    NEW_Y = 98,
    SOME_COLOURS = 0,
    NEW_COLOURS = 378,
    UPLOAD_BASE = 127,
    UPLOAD_NEXT_BANK = 147,
    SOME_UPLOADS = 8,
    UPLOAD = 843
};

enum {
    UNWRITTEN = 0x5a // VRAM holds rubbish at first
};

// Reads within one bank.
typedef struct {
    const uint8_t *bytes;
    int at, end;
    bool overran;
} Record;

static int take(Record *record)
{
    record->overran |= record->at >= record->end;
    return record->overran ? 0 : record->bytes[record->at++];
}

static int take_word(Record *record)
{
    int low = take(record);
    return take(record) << 8 | low;
}

static Record record_at(const Stage *stage, int at)
{
    return (Record){stage->streams.bytes, at, MIN((at / BANK_BYTES + 1) * BANK_BYTES, stage->streams.size)};
}

static int peek(const Stage *stage, int at)
{
    return at < stage->streams.size ? stage->streams.bytes[at] : -1;
}

static Record next_record(const Stage *stage, int at, int bank_tstates, int *tstates)
{
    for (; peek(stage, at) == MARK_NEXT_BANK; *tstates += bank_tstates)
        at = (at / BANK_BYTES + 1) * BANK_BYTES;
    Record record = record_at(stage, at);
    record.overran = peek(stage, at) == MARK_END;
    return record;
}

// The player's pointer must stay in the bank, so a record may not take its last byte.
static bool end_record(const Record *record, int *at, GError **error)
{
    *at = record->at;
    return (!record->overran && record->at % BANK_BYTES) ||
           damaged(error, "a stream ends early, or a record runs past its bank");
}

static bool apply_changes(Player *player, Record *record, GError **error)
{
    const Stage *stage = player->stage;
    int ys = take(record);
    player->frame_tstates += ys ? SOME_YS + ys * NEW_Y : 0;
    while (ys--) {
        int sprite = take(record);
        if (sprite >= stage->sprites)
            return damaged(error, "a Y is for a sprite that the level does not have");
        player->ys[sprite] = (uint8_t)take(record);
    }
    int tables = take(record);
    player->frame_tstates += tables ? SOME_COLOURS + tables * NEW_COLOURS : 0;
    while (tables--) {
        int offset = take_word(record);
        if (offset < stage->first_entry * SPRITE_ROWS ||
            offset > (stage->first_entry + stage->sprites - 1) * SPRITE_ROWS)
            return damaged(error, "colours are for a sprite that the level does not have");
        for (int row = 0; row < SPRITE_ROWS; row++)
            player->vram[SPRITE_COLOURS_ADDRESS + offset + row] = (uint8_t)take(record);
    }
    return true;
}

static bool copy_pattern(Player *player, Record *record, int first_slot, GError **error)
{
    const Stage *stage = player->stage;
    int target = take_word(record);
    int bank = take(record);
    int source = take_word(record);
    if (record->overran)
        return true;
    int to = (target & 7) << 14 | (target & 0x3fe0);
    int from = ((source & 3) << 8 | bank) << 14 | (source & 0x3fe0);
    if ((target & 0xc018) != 0x4000 || (source & 0xc01c) != BANK_WINDOW || from >= stage->patterns.size)
        return damaged(error, "an upload has an address out of range");
    int pat = to / PAT_BYTES;
    int slot = to % PAT_BYTES / PATTERN_BYTES;
    if (pat < stage->first_pat || slot < first_slot)
        return fail(error, "an upload to VRAM %05Xh would overwrite what is the game's", (unsigned)to);
    if (player->on_show[pat] >> slot & 1)
        return fail(error, "an upload goes to slot %d of PAT %d while that is on show", slot, pat);
    memcpy(player->vram + to, stage->patterns.bytes + from, PATTERN_BYTES);
    return true;
}

static bool run_uploads(Player *player, int first_slot, GError **error)
{
    player->upload_tstates = UPLOAD_BASE;
    Record record = next_record(player->stage, player->pat_at, UPLOAD_NEXT_BANK, &player->upload_tstates);
    player->uploads = take(&record);
    player->upload_tstates += player->uploads ? SOME_UPLOADS + player->uploads * UPLOAD : 0;
    for (int done = 0; done < player->uploads; done++)
        if (!copy_pattern(player, &record, first_slot, error))
            return false;
    return end_record(&record, &player->pat_at, error);
}

bool player_upload(Player *player, GError **error)
{
    return run_uploads(player, player->stage->gameplay_patterns, error);
}

static bool find_stream(const Stage *stage, int field, int *at, GError **error)
{
    int address = (int)read_le(stage->streams.bytes + field + 1, 2) - BANK_WINDOW;
    *at = stage->streams.bytes[field] * BANK_BYTES + address;
    return (address >= 0 && address < BANK_BYTES) || damaged(error, "a stream's address is out of range");
}

bool player_init(Player *player, const Stage *stage, GError **error)
{
    memset(player, 0, sizeof *player);
    player->stage = stage;
    memset(player->vram, UNWRITTEN, VRAM_BYTES);
    for (int entry = 0; entry < stage->first_entry; entry++) // as the game would
        player->vram[SAT_ADDRESS + entry * SAT_ENTRY_BYTES] = Y_PARKED;
    if (stage->first_entry + stage->sprites < SAT_ENTRIES)
        player->vram[SAT_ADDRESS + (stage->first_entry + stage->sprites) * SAT_ENTRY_BYTES] = Y_END_OF_LIST;

    Record record = record_at(stage, HEADER_BYTES);
    if (!apply_changes(player, &record, error) || !end_record(&record, &player->pat_at, error))
        return false;
    do {
        if (!run_uploads(player, 0, error))
            return false;
    } while (player->uploads);
    return find_stream(stage, HEADER_PAT_STREAM, &player->pat_at, error) &&
           find_stream(stage, HEADER_SAT_STREAM, &player->sat_at, error);
}

bool player_frame(Player *player, GError **error)
{
    const Stage *stage = player->stage;
    player->frame_tstates = FRAME_BASE + (stage->sprites ? SOME_SPRITES : 0);
    Record record = next_record(stage, player->sat_at, FRAME_NEXT_BANK, &player->frame_tstates);
    player->upper_pat = take(&record);
    player->lower_pat = take(&record);
    if (!record.overran && (MIN(player->upper_pat, player->lower_pat) < stage->first_pat ||
                            MAX(player->upper_pat, player->lower_pat) >= VRAM_BYTES / PAT_BYTES))
        return damaged(error, "a PAT's number is out of range");
    if (!apply_changes(player, &record, error))
        return false;
    for (int sprite = 0; sprite < stage->sprites; sprite++) {
        uint8_t *entry = player->vram + SAT_ADDRESS + (stage->first_entry + sprite) * SAT_ENTRY_BYTES;
        int x = take(&record);
        if (x == PARKED) {
            memset(entry, Y_PARKED, SAT_ENTRY_BYTES);
        } else {
            entry[0] = player->ys[sprite] == Y_END_OF_LIST ? Y_PARKED : player->ys[sprite];
            entry[1] = entry[3] = (uint8_t)x;
            entry[2] = (uint8_t)take(&record);
        }
        if (x == PARKED)
            player->frame_tstates += PARKED_SPRITE + (sprite == stage->sprites - 1 ? LAST_IS_PARKED : 0);
        else
            player->frame_tstates += SHOWN_SPRITE;
    }
    memset(player->on_show, 0, sizeof player->on_show);
    return end_record(&record, &player->sat_at, error);
}

bool player_finish(const Player *player, GError **error)
{
    return (peek(player->stage, player->pat_at) == MARK_END &&
            peek(player->stage, player->sat_at) == MARK_END) ||
           damaged(error, "a stream goes on after the last frame");
}
