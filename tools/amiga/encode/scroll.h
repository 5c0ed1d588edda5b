// The list of a scrolling layer, and the schedule of blits that keeps it up to date.
#pragma once

#include "tools/amiga/encode/columns.h"
#include "tools/amiga/encode/plan/pattern.h"

// Adds `chip`, `schedule` and any `slots`.
bool scroll_add_buffers(Asset *asset, AmigaLayout *layout, const SpriteLayer *layer, const Columns *columns,
                        const Pattern *pattern, GError **error);
