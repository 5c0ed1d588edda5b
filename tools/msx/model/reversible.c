#include "tools/msx/model/reversible.h"

#include "tools/msx/model/record.h"

// T-states of the paths through the player, without its paging. tests/tools/msx_player_test.c checks them on
// a Z80.
enum {
    FRAME_BASE = 45,
    RECOLOUR_BASE = 111,
    RECOLOUR_NOTHING = 43,
    COMPARED_COLOURS = 60,
    NEW_COLOURS = 517,

    FIND = 262,
    CROSS_BASE = 155,
    SOME_FLIPS = 46,
    FLIP = 106,
    SOME_UPLOADS = 8,
    UPLOAD = 288, // besides the copy
    COPY = 724,
    STEP_ON = 108,
    STEP_BACK = 97,

    STAY = 22,
    MOVE_BASE = 33,
    MOVE_ON = 61,
    MOVE_BACK = 65,
    STOPPED_AT_END = 127,
    STOPPED_AT_START = 91,

    JUMP_BASE = 3708,
    JUMP_TO_LAST = 6,
    RUN = 216,
    APPROACH_ON = 114,
    APPROACH_BACK = 109
};

static int header_word(const StoredLevel *stored, int field)
{
    return (int)read_le(stored->streams.bytes + field, 2);
}

// Gives the offsets of a frame's record and of its key frame's entry in the list.
static bool look_up(const StoredLevel *stored, int frame, int *record_offset, int *key_offset, GError **error)
{
    int entry = header_word(stored, HEADER_INDEX) + frame;
    if (entry > UINT16_MAX || (entry + 1) * INDEX_ENTRY_BYTES > stored->streams.size)
        return damaged(error, "the index is out of range");
    StreamRecord index = record_at(stored, entry * INDEX_ENTRY_BYTES);
    StreamRecord header = record_at(stored, HEADER_KEY_LIST);
    int bank = take(&index);
    if (!take_address(&index, bank, record_offset, error) || !take_address(&header, 0, key_offset, error))
        return false;
    *key_offset += take(&index) * PLACE_BYTES;
    return *key_offset < BANK_BYTES || damaged(error, "the list of key frames is out of range");
}

static bool find(ParallaxPlayer *player, int frame, GError **error)
{
    int key_offset;
    player->position = frame;
    player->upload_tstates += FIND + paging_tstates(player->stored, 1);
    return look_up(player->stored, frame, &player->sat_at, &key_offset, error);
}

static bool copy(ParallaxPlayer *player, int target, int pattern, int first_slot, GError **error)
{
    int bank = pattern >> 9;
    int address = (pattern & 0x1f) << 9 | (pattern & 0x100) | (pattern & 0xe0);
    player->uploads++;
    player->upload_tstates += COPY + paging_tstates(player->stored, 2);
    return copy_pattern(player, target, bank * BANK_BYTES + address, first_slot, error);
}

static bool take_flips(ParallaxPlayer *player, StreamRecord *record, GError **error)
{
    int flips = take(record);
    int place = 0;
    player->upload_tstates += flips ? SOME_FLIPS + flips * FLIP : 0;
    while (flips--) {
        place = take(record);
        if (place >= LOOKS_BYTES || place % SAT_ENTRIES >= player->stored->sprites)
            return damaged(error, "a change is for a sprite that the level does not have");
        (place < SAT_ENTRIES ? player->ys : player->colours)[place % SAT_ENTRIES] ^= (uint8_t)take(record);
    }
    player->colours_are_old |= place >= SAT_ENTRIES;
    return true;
}

// Does or undoes the step that leads to the position.
static bool cross(ParallaxPlayer *player, bool undoes, GError **error)
{
    StreamRecord record = record_at(player->stored, player->sat_at);
    int size = take(&record);
    record.at = player->sat_at + size;
    if (!take_flips(player, &record, error))
        return false;
    int uploads = take(&record);
    player->upload_tstates +=
        CROSS_BASE + paging_tstates(player->stored, 1) + (uploads ? SOME_UPLOADS + uploads * UPLOAD : 0);
    while (uploads--) {
        int target = take_word(&record);
        int new = take_word(&record);
        int old = take_word(&record);
        if (!record.overran &&
            !copy(player, target, undoes ? old : new, player->stored->gameplay_patterns, error))
            return false;
    }
    return check_record(&record, error);
}

static bool step(ParallaxPlayer *player, bool is_back, GError **error)
{
    player->upload_tstates += is_back ? STEP_BACK : STEP_ON;
    return is_back ? cross(player, true, error) && find(player, player->position - 1, error)
                   : find(player, player->position + 1, error) && cross(player, false, error);
}

bool reversible_move(ParallaxPlayer *player, int steps, GError **error)
{
    bool is_back = steps < 0;
    player->uploads = 0;
    player->upload_tstates = steps ? MOVE_BASE : STAY;
    for (int left = ABS(steps); left; left--) {
        if (player->position == (is_back ? 0 : player->stored->frames - 1)) {
            player->upload_tstates += is_back ? STOPPED_AT_START : STOPPED_AT_END;
            break;
        }
        player->upload_tstates += is_back ? MOVE_BACK : MOVE_ON;
        if (!step(player, is_back, error))
            return false;
    }
    return true;
}

static bool take_runs(ParallaxPlayer *player, StreamRecord *record, int first_slot, GError **error)
{
    for (int count; (count = take(record));) {
        int target = take_word(record);
        player->upload_tstates += RUN;
        for (; count--; target += PATTERN_BYTES) {
            int pattern = take_word(record);
            if (!record->overran && !copy(player, target, pattern, first_slot, error))
                return false;
        }
    }
    return check_record(record, error);
}

// Writes the tables that have changed, or all of them.
static bool recolour(ParallaxPlayer *player, bool is_all, int *tstates, GError **error)
{
    const StoredLevel *stored = player->stored;
    *tstates += stored->sprites ? RECOLOUR_BASE + stored->sprites * COMPARED_COLOURS : RECOLOUR_NOTHING;
    player->colours_are_old = false;
    for (int sprite = 0; sprite < stored->sprites; sprite++) {
        if (!is_all && player->shown_colours[sprite] == player->colours[sprite])
            continue;
        player->shown_colours[sprite] = player->colours[sprite];
        StreamRecord table = record_at(stored, HEADER_BYTES + player->colours[sprite] * SPRITE_ROWS);
        uint8_t *colours =
            player->vram + SPRITE_COLOURS_ADDRESS + (stored->first_entry + sprite) * SPRITE_ROWS;
        for (int row = 0; row < SPRITE_ROWS; row++)
            colours[row] = (uint8_t)take(&table);
        *tstates += NEW_COLOURS;
        if (!check_record(&table, error))
            return false;
    }
    return true;
}

static bool open_key_frame(const StoredLevel *stored, int frame, StreamRecord *key, GError **error)
{
    int at;
    int key_offset;
    if (!look_up(stored, frame, &at, &key_offset, error))
        return false;
    StreamRecord list = record_at(stored, key_offset);
    int bank = take(&list);
    if (!take_address(&list, bank, &at, error))
        return false;
    *key = record_at(stored, at);
    return true;
}

bool reversible_jump(ParallaxPlayer *player, int frame, GError **error)
{
    const StoredLevel *stored = player->stored;
    StreamRecord key;
    memset(player->on_show, 0, sizeof player->on_show);
    player->uploads = 0;
    player->upload_tstates =
        JUMP_BASE + paging_tstates(stored, 3) + (frame == stored->frames - 1 ? JUMP_TO_LAST : 0);
    if (!find(player, frame, error) || !open_key_frame(stored, frame, &key, error))
        return false;
    for (int place = 0; place < LOOKS_BYTES; place++)
        (place < SAT_ENTRIES ? player->ys : player->colours)[place % SAT_ENTRIES] = (uint8_t)take(&key);
    if (!take_runs(player, &key, stored->gameplay_patterns, error))
        return false;
    player->key_frame = take_word(&key);
    if (key.overran || player->key_frame >= stored->frames)
        return damaged(error, "a key frame is out of range");
    if (!find(player, player->key_frame, error))
        return false;
    while (player->position != frame) {
        if (player->upload_tstates > INT_MAX / 2)
            return damaged(error, "frame %d is too far from its key frame", frame);
        player->upload_tstates += frame < player->position ? APPROACH_BACK : APPROACH_ON;
        if (!step(player, frame < player->position, error))
            return false;
    }
    return recolour(player, true, &player->upload_tstates, error);
}

int reversible_key_number(const StoredLevel *stored, int frame)
{
    return take(&(StreamRecord){stored->streams.bytes,
                                (header_word(stored, HEADER_INDEX) + frame) * INDEX_ENTRY_BYTES + PLACE_BYTES,
                                stored->streams.size});
}

bool reversible_init(ParallaxPlayer *player, GError **error)
{
    StreamRecord header = record_at(player->stored, HEADER_GAMEPLAY);
    int at;
    if (!take_address(&header, 0, &at, error))
        return false;
    StreamRecord gameplay = record_at(player->stored, at);
    return take_runs(player, &gameplay, 0, error) && reversible_jump(player, 0, error);
}

bool reversible_frame(ParallaxPlayer *player, GError **error)
{
    player->frame_tstates = FRAME_BASE;
    StreamRecord record = record_at(player->stored, player->sat_at);
    take(&record);
    if ((player->colours_are_old && !recolour(player, false, &player->frame_tstates, error)) ||
        !take_pats(player, &record, error))
        return false;
    take_entries(player, &record);
    return check_record(&record, error);
}
