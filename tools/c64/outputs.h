// The C64's own kinds of output.
#pragma once

#include "lib/cli/commands.h"

#define C64_SYNTAXES "acme|64tass|ca65|kick"

extern const OutputKind c64_outputs[];
extern const Option c64_output_options[];
