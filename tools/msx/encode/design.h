// All that is decided about one level, and the bytes that are made of it.
#pragma once

#include "tools/msx/encode/schedule/search.h"
#include "tools/msx/fit/repaint.h"
#include "tools/msx/read/gameplay.h"

typedef struct {
    const SpriteSetup *setup;
    const Gameplay *gameplay;
    const Level *level;
    const LevelPalette *palette;
    const Repainting *repainting;
    const Demand *demand;
    const UploadSchedule *schedule;
    Effort effort;
} LevelDesign;

typedef struct {
    GByteArray *bytes; // NULL after a failure
    int pat_offset, sat_offset;
} Streams;

// As R#6 counts. The PATs end at the top of VRAM.
static inline int first_pat(const SpriteSetup *setup)
{
    return VRAM_BYTES / PAT_BYTES - setup_pat_count(setup);
}
