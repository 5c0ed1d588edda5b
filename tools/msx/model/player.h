// What player/parallax.asm does to VRAM, and how long it takes.
#pragma once

#include "tools/msx/model/stage.h"
#include "tools/msx/model/vdp.h"

// With the MSX's wait on each opcode fetch, from a routine's first instruction to the end of its RET.
enum {
    SPLIT_TSTATES = 57
};

typedef struct {
    const Stage *stage;
    uint8_t vram[VRAM_BYTES];
    int pat_at, sat_at; // in the streams
    uint8_t ys[SAT_ENTRIES];
    int upper_pat, lower_pat;
    uint64_t on_show[VRAM_BYTES / PAT_BYTES]; // slots of each PAT; for the caller to set after player_frame

    // Of the latest frame
    int uploads;
    int frame_tstates, upload_tstates;
} Player;

bool player_init(Player *player, const Stage *stage, GError **error);
bool player_frame(Player *player, GError **error);

// Fails on an upload to a slot that is on show, or is the game's.
bool player_upload(Player *player, GError **error);

// Fails unless both streams end here.
bool player_finish(const Player *player, GError **error);
