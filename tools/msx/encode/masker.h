// Playing a level through, to find the patterns that each frame needs. The V9938 draws sprites over
// everything, so a sprite looks as if it were behind the foreground when its pattern is shape & ~foreground.
#pragma once

#include "lib/tiles/record_set.h"
#include "tools/msx/level.h"
#include "tools/msx/setup.h"

enum {
    EXACT = -1 // in place of a DontCare: every bit can be seen
};

// What a pattern must show where some of its bits cannot be seen: off the screen, or behind another sprite.
typedef struct {
    int x;                         // of these shapes on the screen
    SpriteShape required, allowed; // off the screen, anything is allowed
} DontCare;

// One sprite on one frame.
typedef struct {
    int pattern;   // it starts in its first column, so that one pattern serves wherever its pixels lie
    int dont_care; // or EXACT
    int16_t x, y;
    uint16_t sprite;
} Need;

// A view is one half of one frame, and is shown from one PAT. View HALVES * frame + half has the needs from
// first[view] up to first[view + 1].
typedef struct {
    int frames;
    int *first;
    GArray *needs, *dont_cares;
    RecordSet *patterns; // of SpriteShape; the scheduler may add more
    int *drifts; // for each view, how far the foreground has moved past the layer that most of its half is in
} Demand;

// Where a sprite's top left corner is on the screen, or off it.
Point sprite_on_screen(const ParallaxSprite *sprite, Point camera);

// The foreground as a bit for each pixel, with blank margins.
typedef struct ForegroundMask ForegroundMask;
ForegroundMask *mask_new(const Level *level);
void mask_free(ForegroundMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ForegroundMask, mask_free)

// What the foreground leaves of a sprite at this place on the screen. False if nothing of it is on screen.
bool mask_cut(const ForegroundMask *mask, const ParallaxSprite *sprite, Point camera, Point place,
              SpriteShape *left);

// The sprites that break a rule, and the first frame on which they do.
typedef struct {
    int frame;
    SpriteChoice sprites;
} Violation;

Demand *demand_new(const Level *level, const ForegroundMask *mask, const SpriteSetup *setup,
                   Violation *violation, GError **error);
void demand_free(Demand *demand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Demand, demand_free)

static inline Need *demand_need(const Demand *demand, int number)
{
    return &g_array_index(demand->needs, Need, number);
}

static inline const SpriteShape *demand_pattern(const Demand *demand, int number)
{
    return record_set_get(demand->patterns, number);
}

// Of 16 columns from `x`, those that are on the screen.
static inline uint16_t columns_on_screen(int x)
{
    return row_moved_left(0xffff, MIN(x, 0)) &
           row_moved_left(0xffff, MAX(x - (SCREEN_WIDTH - SHAPE_SIDE), 0));
}
