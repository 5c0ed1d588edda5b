// The buffers of a still layer.
#pragma once

#include "tools/amiga/encode/plan/placement.h"

// Adds `chip`, `relocations` and any `slots`.
bool still_add_buffers(Asset *asset, AmigaLayout *layout, const SpriteLayer *layer, const LinePlan *plans,
                       const ScreenSetup *setup, const Timing *timing, GError **error);
