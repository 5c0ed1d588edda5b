// The Spectrum's own kinds of output.
#pragma once

#include "lib/cli/job.h"

extern const OutputKind zx_outputs[];
