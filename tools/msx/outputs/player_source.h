// The player as one file of source, for one assembler, mapper and kind of streams.
#pragma once

#include "tools/msx/layout.h"

// `assembler` is a value of --syntax.
GBytes *player_source_write(const GameLayout *layout, int sat_address, const char *assembler);
