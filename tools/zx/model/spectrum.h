// The playback model: a Spectrum 128 that holds an asset's banks and runs the renderer that is in them.
// Its T-states are uncontended, as on a Pentagon.
#pragma once

#include "tools/zx/layout.h"

typedef struct Spectrum Spectrum;

// Puts each bank's buffer where the layout says. The rest of `memory` is left as it is.
bool spectrum_load(const Asset *asset, ZxMemory *memory, GError **error);

// Loads the banks and calls the init routine.
Spectrum *spectrum_new(const Asset *asset, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spectrum, g_free)

// These call the draw and flip routines, and return the T-states that they took without waiting, or 0 on
// failure. The first spoils the picture beforehand, so that a cell that is left out shows.
int spectrum_show_view(Spectrum *spectrum, const View *view, GError **error);
int spectrum_show_frame(Spectrum *spectrum, int frame, GError **error);

// The ZX_SCREEN_BYTES that the ULA is showing.
const uint8_t *spectrum_screen(const Spectrum *spectrum);

// A line's address is 010T TLLL RRR0 0000, from its third of the screen, its line in the cell and its row.
static inline int screen_line_offset(int y)
{
    return (y & 0xc0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2;
}

// Sets the indices and the palette of a picture of the screen's size.
void screen_paint(const uint8_t *screen, int video_frame, Image *picture);

int machine_frame_tstates(const Asset *asset);
int machine_clock(const Asset *asset);
