// A still picture as an asset: one buffer, and constants that say where its parts lie. A stream's are in
// stream_plan.h.
#pragma once

#include "lib/asset.h"
#include "tools/c64/colours.h"
#include "tools/c64/split.h"

// A second buffer has hires sprites, and then what their registers get. The members but the first are
// offsets.
typedef struct {
    int sprites; // 0 if there is no such buffer
    int places, high_x, colours, size;
} OverlayLayout;

typedef struct {
    int columns, rows;
    const BitmapMode *mode;
    C64Layout parts;
    int background;
    int border; // or NO_BORDER
    LoadAddresses addresses;
    OverlayLayout overlay; // as it was read
} StillLayout;

void still_layout_write(const StillLayout *layout, Asset *asset);

// Returns the layout of so many sprites.
OverlayLayout overlay_layout_write(int sprites, Asset *asset);

// Refuses a layout that does not fit the asset's buffer.
bool still_layout_read(const Asset *asset, StillLayout *layout, GError **error);

// The same without the checks, and so without the buffer's size. It serves for an outline too.
StillLayout still_layout_of(const Asset *asset);
