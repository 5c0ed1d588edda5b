// How the game shares out the screen, the SAT and the PATs.
#pragma once

#include "tools/msx/hardware.h"

enum {
    MAX_PATS = 48, // the rest of VRAM is the least that a screen needs
    MAX_PHASES = 16,
    UPPER = 0,
    LOWER = 1,
    HALVES = 2
};

typedef struct {
    int lines;
    int gameplay_sprites, sprites[HALVES], sprites_on_a_line;
    int pats[HALVES], gameplay_patterns;
    int phases;   // of the gameplay patterns' animation
    bool rotates; // each half goes through its own PATs in turn
    bool is_reversible;
} SpriteSetup;

static inline int setup_pat_count(const SpriteSetup *setup)
{
    return setup->pats[UPPER] + setup->pats[LOWER];
}

// The slots of one PAT that are left for parallax.
static inline int setup_slots(const SpriteSetup *setup)
{
    return PAT_SLOTS - setup->gameplay_patterns;
}
