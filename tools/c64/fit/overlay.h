// Lifting what a bitmap cannot show into hires sprites that lie over it.
#pragma once

#include "tools/c64/fit/rules.h"
#include "tools/c64/sprites.h"

typedef struct {
    int x, y, colour;
} OverlaySprite;

// A sprite draws the pixels in its area that have its colour in the art, and another beneath.
typedef struct {
    Image *beneath; // what is left for the bitmap
    Fit fit;
    int count;
    OverlaySprite sprites[MAX_PIECES];
} Overlay;

// For one screen. NULL if it finds no way with eight sprites.
Overlay *overlay_find(const Rules *rules, const Image *art);
void overlay_free(Overlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overlay, overlay_free)
