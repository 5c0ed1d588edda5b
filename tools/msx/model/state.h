// What the model of either player holds: VRAM, and the player's own RAM.
#pragma once

#include "tools/msx/model/stored_level.h"
#include "tools/msx/model/vdp.h"

typedef struct {
    const StoredLevel *stored;
    uint8_t vram[VRAM_BYTES];
    int pat_at, sat_at; // in the streams
    uint8_t xs[SAT_ENTRIES], ys[SAT_ENTRIES];
    int upper_pat, lower_pat;
    uint64_t on_show[VRAM_BYTES / PAT_BYTES]; // slots of each PAT; for the caller to set after player_frame
    uint64_t written[VRAM_BYTES / PAT_BYTES]; // likewise those that have had an upload

    // With --reversible
    int position, key_frame;                                  // the latter is that of the latest jump
    uint8_t colours[SAT_ENTRIES], shown_colours[SAT_ENTRIES]; // numbers of tables
    bool colours_are_old;

    // Of the latest frame
    int uploads;
    int frame_tstates, upload_tstates; // without scrolling
} ParallaxPlayer;
