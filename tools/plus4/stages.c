#include "tools/plus4/stages.h"

#include "tools/plus4/compare.h"

static const Settings defaults = {
    .shared = {EFFORT_NORMAL, &zx0_packer,
               .cutting = {.usual = {16, 16}, .largest = {MAX_CELL_SIDE, MAX_CELL_SIDE}}},
    .mode = MODE_FROM_ART,
    .address = BANK_ADDRESS,
    .program_bank = -1,
    .max_characters = INT_MAX,
    .max_cycles = INT_MAX,
};

const Stages plus4_stages = {
    .defaults = &defaults,
    .settings_size = sizeof(Settings),
    .costs_size = sizeof(Costs),
    .block_bytes = 254, // a disk's sector, less its link to the next
    .read = plus4_read,
    .recall = plus4_recall,
    .free_artwork = plus4_free_artwork,
    .fit = plus4_fit,
    .encode = plus4_encode,
    .compare = plus4_compare,
    .play = plus4_play,
};
