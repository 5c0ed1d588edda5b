// The kinds of asset that beam-c64 makes. Each stage has a case for each.
#pragma once

#include "lib/asset.h"

typedef enum {
    KIND_STILL,
    KIND_STREAM,
    KIND_CHARACTERS,
    KIND_SPRITES,
    KIND_INTERLACE,
    KIND_FLI,
    KIND_ANIMATION
} Kind;

Kind asset_kind(const Asset *asset);
