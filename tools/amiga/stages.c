#include "tools/amiga/stages.h"

#include "tools/amiga/compare.h"

static const Settings defaults = {
    .shared = {EFFORT_NORMAL, &zx0_packer},
    .colour0 = UNSET,
    .speed = SPEED_HALF,
    .channel_layout = LAYOUT_SEARCH,
    .window = {UNSET, UNSET, UNSET, UNSET},
    .planes = 4,
    .margin = 4,
    .max_cycles = INT_MAX,
    .max_chip = INT_MAX,
    .max_lines = INT_MAX,
};

const Stages amiga_stages = {
    .defaults = &defaults,
    .settings_size = sizeof(Settings),
    .costs_size = sizeof(Costs),
    .block_bytes = 512,
    .read = amiga_read,
    .recall = amiga_recall,
    .free_artwork = amiga_free_artwork,
    .fit = amiga_fit,
    .encode = amiga_encode,
    .compare = amiga_compare,
    .play = amiga_play,
};
