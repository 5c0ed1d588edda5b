#include "tools/msx/model/player.h"

#include "tools/msx/model/forward.h"
#include "tools/msx/model/record.h"
#include "tools/msx/model/reversible.h"

enum {
    UNWRITTEN = 0x5a // VRAM holds rubbish at first
};

bool player_init(ParallaxPlayer *player, const StoredLevel *stored, GError **error)
{
    memset(player, 0, sizeof *player);
    player->stored = stored;
    memset(player->vram, UNWRITTEN, VRAM_BYTES);
    for (int entry = 0; entry < stored->first_entry; entry++) // as the game would
        player->vram[SAT_ADDRESS + entry * SAT_ENTRY_BYTES] = Y_PARKED;
    if (stored->first_entry + stored->sprites < SAT_ENTRIES)
        player->vram[SAT_ADDRESS + (stored->first_entry + stored->sprites) * SAT_ENTRY_BYTES] = Y_END_OF_LIST;
    return stored->is_reversible ? reversible_init(player, error) : forward_init(player, error);
}

bool player_frame(ParallaxPlayer *player, GError **error)
{
    return player->stored->is_reversible ? reversible_frame(player, error) : forward_frame(player, error);
}

int player_scroll_tstates(const ParallaxPlayer *player)
{
    return scrolling_tstates(player);
}

bool player_upload(ParallaxPlayer *player, GError **error)
{
    return player->stored->is_reversible ? reversible_move(player, 1, error) : forward_upload(player, error);
}

bool player_finish(const ParallaxPlayer *player, GError **error)
{
    return player->stored->is_reversible || forward_finish(player, error);
}

void player_spoil_slots(ParallaxPlayer *player)
{
    int kept = player->stored->gameplay_patterns * PATTERN_BYTES;
    for (int pat = player->stored->first_pat; pat < VRAM_BYTES / PAT_BYTES; pat++)
        memset(player->vram + pat * PAT_BYTES + kept, UNWRITTEN, (size_t)(PAT_BYTES - kept));
}
