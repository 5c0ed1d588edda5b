// Reading a scrolling asset's buffers for the model, and checking that they hold together.
#pragma once

#include "tools/amiga/model/scroller.h"

// Fills in all that comes from the asset. After this no patch or column reaches outside its buffer.
bool schedule_read(Scroller *scroller, const Asset *asset, GError **error);

static inline int column_bytes(const Scroller *scroller)
{
    return 4 * (scroller->lines + 2);
}
