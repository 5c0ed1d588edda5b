// An FLI picture as an asset. Its buffer is a FliBitmap.
#pragma once

#include "formats/fli_file.h"
#include "lib/asset.h"

// What player/show_fli.asm shows in the columns of the FLI bug, beside the background.
enum {
    FLI_BUG_SCREEN = 0xff,
    FLI_BUG_COLOUR = 0,
    FLI_BUG_COLOURS = 1 << (FLI_BUG_SCREEN & 15) | 1 << FLI_BUG_COLOUR // a bit each
};

void fli_layout_write(Asset *asset);

// The asset's buffer, or NULL if it is damaged.
const FliBitmap *fli_of(const Asset *asset, GError **error);
