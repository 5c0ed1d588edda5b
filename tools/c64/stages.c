#include "tools/c64/stages.h"

#include "tools/c64/bundle.h"
#include "tools/c64/compare.h"
#include "tools/c64/sprites.h"

static const Settings defaults = {
    .shared = {EFFORT_NORMAL, &zx0_packer,
               .cutting = {.usual = {SPRITE_PIXELS, SPRITE_LINES},
                           .largest = {MAX_PIECES * SPRITE_PIXELS, MAX_PIECES *SPRITE_LINES}}},
    .rules = {MODE_GUESS, UINT16_MAX},
    .border = NO_BORDER,
    .speed = 25,
    .shifts = true,
    .most_sprites = MAX_PIECES,
    .characters = {CHARACTER_MODES},
};

const Stages c64_stages = {
    .defaults = &defaults,
    .settings_size = sizeof(Settings),
    .costs_size = sizeof(Costs),
    .block_bytes = 254,
    .aims_at_packer = true,
    .predict = bundle_predict,
    .read = c64_read,
    .recall = c64_recall,
    .free_artwork = c64_free_artwork,
    .fit = c64_fit,
    .encode = c64_encode,
    .compare = c64_compare,
    .play = c64_play,
    .outline = c64_outline,
    .open_native = c64_open_native,
};
