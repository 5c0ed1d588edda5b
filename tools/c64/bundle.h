// A still picture as its packer will see it. Under Sparkle, split files are one bundle.
#pragma once

#include "tools/c64/layout.h"

// The order of bytes that the search aims at. The files of a bundle have gaps between them.
C64Layout bundle_layout(const StillLayout *layout, const Packer *packer);

// A Predictor that knows of split files.
int bundle_predict(const Asset *asset, const Buffer *buffer);
