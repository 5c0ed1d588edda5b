// All that a program must know about a layer besides its buffers. In an asset it is the constants.
#pragma once

#include "lib/asset.h"

enum {
    MAX_MARGIN = 32
};

typedef struct {
    int diwstrt, diwstop, ddfstrt, ddfstop, bplcon0, bplcon2;
    int left;       // of the layer, in the window
    int first_line; // as the beam counts
    int lines, margin, width;
    bool passes_line_255;
    int list_bytes, chip_ram_bytes;
    int period;                // frames for each 2 px of movement. If it is 0 the layer is still, and so are
    int columns;               // these three
    int tiles, buffer_columns; // one or the other
    int colour_writes;         // left for the game on each of
    int colour_top, colour_lines; // these lines of the picture
    bool is_ntsc, reduced;
} AmigaLayout;

void amiga_layout_write(const AmigaLayout *layout, Asset *asset);

// Refuses values that no conversion gives.
bool amiga_layout_read(AmigaLayout *layout, const Asset *asset, GError **error);

// In the chipset's x and in beam lines.
Rect amiga_layout_window(const AmigaLayout *layout);

// The part of the window that shows the layer. One that scrolls fills the width.
Rect amiga_layout_place(const AmigaLayout *layout);

static inline int amiga_layout_planes(const AmigaLayout *layout)
{
    return layout->bplcon0 >> 12;
}
