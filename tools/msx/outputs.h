// The MSX's own kinds of output.
#pragma once

#include "lib/cli/job.h"

extern const OutputKind msx_outputs[];

// player/demo.asm, as the build assembled it. The size is 0 if there was no assembler.
extern const unsigned char demo_player[];
extern const size_t demo_player_size;
