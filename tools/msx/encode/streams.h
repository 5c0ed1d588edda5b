// Writing a schedule as the bytes that the player reads.
#pragma once

#include "tools/msx/encode/design.h"

// Adds the patterns that it uploads to `store`, which holds them as VRAM does.
Streams streams_write(const LevelDesign *design, RecordSet *store, GError **error);
