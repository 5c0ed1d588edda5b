// The screen that a layer is made for, and the layer's place on it.
#pragma once

#include "tools/amiga/layout.h"
#include "tools/amiga/settings.h"

enum {
    EARLIEST_SETUP_FETCH = 0x20
};

// Places are in the chipset's x and in beam lines.
typedef struct {
    Rect window;
    Rect layer; // a scrolling one is as wide as the window
    int planes;
    int fetch_start, fetch_stop; // DDFSTRT and DDFSTOP
    int dma_channels;            // the Copper has to feed the rest
    int margin;
    bool overlay;
    ChannelLayout channel_layout;
    int period;                    // frames for each 2 px of movement; 0 if the layer is still
    int colour_writes;             // left for the game on each line
    int colour_top, colour_bottom; // from the first of these to just above the second
    bool is_ntsc;
} ScreenSetup;

static inline int setup_colour_writes(const ScreenSetup *setup, int y)
{
    return y >= setup->colour_top && y < setup->colour_bottom ? setup->colour_writes : 0;
}

// How wide a picture of this width is shown: that is the window's width if it scrolls.
int setup_shown_width(const Settings *settings, int picture_width);

// The window with its size settled. Its corner may still be UNSET.
Rect setup_window(const Settings *settings, int shown_width, int height);

bool setup_place(ScreenSetup *setup, const Settings *settings, int shown_width, int height, GError **error);

// The part of the layout that the screen settles.
AmigaLayout setup_layout(const ScreenSetup *setup);
