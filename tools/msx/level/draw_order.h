// The order of a layer's objects, which formats/tiled/tiled.h does not give.
#pragma once

#include "formats/tiled/tiled.h"

// The visible tile objects, back to front as the editor draws them.
GPtrArray *objects_as_drawn(const TiledLayer *layer);
