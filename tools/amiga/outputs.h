// The Amiga's own kinds of output.
#pragma once

#include "lib/cli/job.h"

extern const OutputKind amiga_outputs[];
