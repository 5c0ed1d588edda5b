#include "tools/msx/model/record.h"

// T-states of the paths through player/parallax.asm. tests/tools/msx_player_test.c checks them on a Z80.
enum {
    ONE_REGISTER_PAGING = 28,
    TWO_REGISTER_PAGING = 52,
    FRAME_BASE = 415,
    SOME_SPRITES = -5,
    SHOWN_SPRITE = 170,
    PARKED_SPRITE = 151,
    LAST_IS_PARKED = 8,
    PAST_RIGHT_EDGE = 171,  // a sprite that R#18 makes the player park
    AVOIDS_END_OF_LIST = 23 // more for a shown one that R#23 would put at Y 216
};

int paging_tstates(const StoredLevel *stored, int times)
{
    return times * (mappers[stored->mapper].select_high ? TWO_REGISTER_PAGING : ONE_REGISTER_PAGING);
}

bool take_address(StreamRecord *record, int bank, int *at, GError **error)
{
    int address = take_word(record) - BANK_WINDOW;
    *at = bank * BANK_BYTES + address;
    return (address >= 0 && address < BANK_BYTES) || damaged(error, "a stream's address is out of range");
}

// The player's pointer must stay in the bank, so a record may not take its last byte.
bool check_record(const StreamRecord *record, GError **error)
{
    return (!record->overran && record->at % BANK_BYTES) ||
           damaged(error, "a stream ends early, or a record runs past its bank");
}

bool take_pats(ParallaxPlayer *player, StreamRecord *record, GError **error)
{
    player->upper_pat = take(record);
    player->lower_pat = take(record);
    return record->overran ||
           (MIN(player->upper_pat, player->lower_pat) >= player->stored->first_pat &&
            MAX(player->upper_pat, player->lower_pat) < VRAM_BYTES / PAT_BYTES) ||
           damaged(error, "a PAT's number is out of range");
}

void take_entries(ParallaxPlayer *player, StreamRecord *record)
{
    const StoredLevel *stored = player->stored;
    player->frame_tstates += FRAME_BASE + paging_tstates(stored, 2) + (stored->sprites ? SOME_SPRITES : 0);
    for (int sprite = 0; sprite < stored->sprites; sprite++) {
        uint8_t *entry = player->vram + SAT_ADDRESS + (stored->first_entry + sprite) * SAT_ENTRY_BYTES;
        int x = player->xs[sprite] = (uint8_t)take(record);
        if (x == PARKED) {
            memset(entry, Y_PARKED, SAT_ENTRY_BYTES);
        } else {
            entry[0] = player->ys[sprite] == Y_END_OF_LIST ? Y_PARKED : player->ys[sprite];
            entry[1] = entry[3] = (uint8_t)x;
            entry[2] = (uint8_t)take(record);
        }
        if (x == PARKED)
            player->frame_tstates += PARKED_SPRITE + (sprite == stored->sprites - 1 ? LAST_IS_PARKED : 0);
        else
            player->frame_tstates += SHOWN_SPRITE;
    }
    memset(player->on_show, 0, sizeof player->on_show);
}

bool copy_pattern(ParallaxPlayer *player, int target, int from, int first_slot, GError **error)
{
    const StoredLevel *stored = player->stored;
    int to = (target & 7) << 14 | (target & 0x3fe0);
    if ((target & ~0x3fe7) != VRAM_WRITE || from >= stored->patterns.size)
        return damaged(error, "an upload has an address out of range");
    int pat = to / PAT_BYTES;
    int slot = to % PAT_BYTES / PATTERN_BYTES;
    if (pat < stored->first_pat || slot < first_slot)
        return fail(error, "an upload to VRAM %05Xh would overwrite what is the game's", (unsigned)to);
    if (player->on_show[pat] >> slot & 1)
        return fail(error, "an upload goes to slot %d of PAT %d while that is on show", slot, pat);
    memcpy(player->vram + to, stored->patterns.bytes + from, PATTERN_BYTES);
    player->written[pat] |= (uint64_t)1 << slot;
    return true;
}

// Whichever Y most sprites share, some R#23 turns it into 216.
int scrolling_tstates(const ParallaxPlayer *player)
{
    int sprites = player->stored->sprites;
    int worst = 0;
    for (int shift = 0; shift <= MOST_SCROLL; shift++) {
        uint8_t at_y[UINT8_MAX + 1] = {0};
        int most_at_one_y = 0;
        int tstates = 0;
        for (int sprite = 0; sprite < sprites; sprite++) {
            if (player->xs[sprite] + shift > UINT8_MAX) {
                tstates += PAST_RIGHT_EDGE - SHOWN_SPRITE + (sprite == sprites - 1 ? LAST_IS_PARKED : 0);
            } else if (player->xs[sprite] != PARKED) {
                int count = ++at_y[player->ys[sprite]];
                most_at_one_y = MAX(most_at_one_y, count);
            }
        }
        worst = MAX(worst, tstates + most_at_one_y * AVOIDS_END_OF_LIST);
    }
    return worst;
}
