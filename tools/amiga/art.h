// A picture in the Amiga's colours, before anything is decided about sprites.
#pragma once

#include "lib/cli/job.h"

// $0RGB. With INK_CLEAR, a pixel that nothing is drawn on, which shows COLOR00.
typedef uint16_t Ink;

enum {
    INK_CLEAR = 0x1000,
    INKS = 0x1000
};

typedef struct {
    Image *picture; // as it was read and cropped
    int width, height;
    Ink *inks;
    Ink clear;            // INK_CLEAR and COLOR00
    bool follows_indices; // each of the picture's indices still stands for one ink
} Art;

typedef struct {
    const char *crop, *transparent, *colour0; // as the options give them, or NULL
    bool reduce, overlay, is_foreground;
} Reading;

extern const Option reading_options[];

// What the options say, and otherwise what the asset records. `asset` may be NULL.
Reading reading_of(const Settings *settings, const Asset *asset);
bool reading_check_options(const Settings *settings, GError **error);

Art *art_read(Job *job, const char *path, const Reading *reading, GError **error);
void art_free(Art *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Art, art_free)

static inline Ink *art_line(const Art *art, int y)
{
    return art->inks + (size_t)y * (size_t)art->width;
}

// Lists a line's opaque inks in their order of appearance, but stops at `most`. Returns how many.
int art_line_inks(const Art *art, int y, Ink *inks, int most);

// The top four bits of a channel are right both for art saved as $F0 and for art saved as $FF.
static inline Ink ink_from_colour(Colour colour)
{
    return (Ink)((colour >> 12 & 0xf00) | (colour >> 8 & 0xf0) | (colour >> 4 & 0xf));
}

static inline Colour colour_from_ink(Ink ink)
{
    return colour_from_rgb((ink >> 8 & 15U) * 17, (ink >> 4 & 15U) * 17, (ink & 15U) * 17);
}
