// An asset loaded into the model and run as the disk runs it, with the players' work done in C.
#pragma once

#include "tools/amiga/model/scroller.h"
#include "tools/amiga/screen.h"

typedef enum {
    SHOW_LAYER = 1,
    SHOW_FOREGROUND = 2,
    SHOW_BOTH = SHOW_LAYER | SHOW_FOREGROUND
} ShownParts;

typedef struct {
    Amiga amiga;
    AmigaLayout layout;
    Rect window;
    Scroller *scroller; // NULL if the layer is still
    Tour tour;
    int leg, leg_frames_done;
    int frames, frames_done; // that a preview has, and so far
    int counted_bytes;       // lists and sprites, as the article counts them
    // Of the last frame.
    int position;
    Ink *shown; // the window
} Playback;

Playback *amiga_playback_new(const Asset *asset, ShownParts parts, GError **error);
void amiga_playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, amiga_playback_free)

// Fills in the game's colour writes as a game would. Each writes COLOR00, and a line's last writes `inks[n]`,
// where n counts the lines that have them.
bool amiga_playback_write_colours(Playback *playback, const Asset *asset, const Ink *inks, GError **error);

// Does the player's work for the next frame.
void amiga_playback_advance(Playback *playback);

// Runs the beam over that frame.
bool amiga_playback_show(Playback *playback, GError **error);
