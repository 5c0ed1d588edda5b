// Looking for small moves of the sprites that lower the peak or the uploads.
#pragma once

#include "tools/msx/encode/design.h"

void advise_offsets(const LevelDesign *design, const ForegroundMask *mask, GString *text);
