// Multicolour FLI, in which each line of a cell has screen RAM of its own, and the files of its editors.
#pragma once

#include "formats/c64_bitmap.h"

enum {
    FLI_SCREENS = 8,
    // The VIC-II cannot fetch colours for the first columns of a line in time: the "FLI bug".
    FLI_BUG_COLUMNS = 3
};

// It has no padding, so its bytes are an asset's buffer.
typedef struct {
    uint8_t bitmap[C64_BITMAP_BYTES];
    uint8_t screens[FLI_SCREENS][C64_SCREEN_CELLS];
    uint8_t colour[C64_SCREEN_CELLS];
    uint8_t backgrounds[C64_HEIGHT];
} FliBitmap;

// By its size and its load address.
bool is_fli_file(GBytes *file);

// The columns of the FLI bug, which editors do not show, have the background.
Image *fli_file_read(GBytes *file, GError **error);

// As FLI Graph has it.
GBytes *fli_file_write(const FliBitmap *bitmap);
