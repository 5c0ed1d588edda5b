// Running the shipped decoder of a pixel packer on the 6502.
#pragma once

#include "lib/asset.h"

// Fails unless the decoder makes the asset's buffer of its packed bytes, within the memory that it says it
// takes. `cycles` is 0 if the build has no decoder.
bool decoder_run(const Asset *asset, int *cycles, GError **error);
