// The screen around a layer, as the disk and the model set it up: a Copper list such as a user would write.
#pragma once

#include "tools/amiga/layout.h"

typedef struct {
    GByteArray *bytes;       // the list, and then the bitplanes
    GByteArray *relocations; // as a still layer's
    int holes;               // where the layer's two holes are
} Screen;

// The planes are clear unless the asset has a foreground and `has_foreground` is set.
Screen *screen_new(const Asset *asset, const AmigaLayout *layout, bool has_foreground, GError **error);
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

// A scrolling layer is shown on a tour: one lap to the right, a rest, and back.
typedef struct {
    int frames, speed;
} Leg;

enum {
    TOUR_LEGS = 5
};

typedef struct {
    Leg legs[TOUR_LEGS];
    int warm_up; // calls of the player before the first frame, as the screen follows a period behind
    int frames;  // that a preview has
} Tour;

Tour tour_of(const AmigaLayout *layout);
