// The Copper's time for colours that change from line to line.
#pragma once

#include "tools/amiga/encode/layer.h"
#include "tools/amiga/settings.h"

// Whether any picture of this size fits if these colours, a bit for each code, ever change.
bool has_time_for(const Settings *settings, Size picture, unsigned changes);

// With the fewest changes or, if there is no time for those, with changes to fewer codes.
SpriteLayer *layer_within_budget(const Settings *settings, const InkPicture *picture, GError **error);
