#include "tools/msx/stages.h"

#include "tools/msx/compare.h"

static const Settings defaults = {
    .shared = {EFFORT_NORMAL, &no_packer},
    .setup = {SHORT_SCREEN, .gameplay_sprites = 6, .sprites = {13, 13}, .sprites_on_a_line = 4,
              .pats = {16, 16}, .gameplay_patterns = 16, .phases = 1},
    .camera_y = CAMERA_Y_FROM_MAP,
    .hole_size = 4,
    .sat_address = SAT_ADDRESS,
    .max_uploads = INT_MAX,
};

const Stages msx_stages = {
    .defaults = &defaults,
    .settings_size = sizeof(Settings),
    .costs_size = sizeof(Costs),
    .block_bytes = BANK_BYTES,
    .read = msx_read,
    .recall = msx_recall,
    .free_artwork = msx_free_artwork,
    .fit = msx_fit,
    .encode = msx_encode,
    .compare = msx_compare,
    .play = msx_play,
    .encode_part = msx_encode_part,
};
