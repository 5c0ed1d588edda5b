// From sheets and animations to the frames of sprites.
#pragma once

#include "lib/art.h"
#include "lib/film.h"

// Zeros guess the grid and take each frame once.
typedef struct {
    Size cell;
    int margin, spacing;
    bool mirrors;
    // The tool's own
    Size usual, largest;
} Cutting;

// The frames lie in a grid without gaps, left to right and then down. A plain sheet is as it was drawn.
typedef struct {
    Art *art;
    Size size;
    int count;
    GArray *tags;          // of FrameTag: those whose frames are all there, in order
    GArray *durations;     // of int, as in a Film
    bool has_clear_ground; // the same
} Frames;

// Each picture of the film gets the import's geometry, and is cut by the grid. With several pictures and no
// --cell, each is one frame. Mirrored copies come after all the rest. It changes the film's pictures.
Frames *frames_cut(const Host *host, Film *film, const Import *import, const Cutting *cutting,
                   GError **error);
void frames_free(Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frames, frames_free)

static inline int frames_across(const Frames *frames)
{
    return frames->art->width / frames->size.width;
}

static inline Rect frame_area(const Frames *frames, int frame)
{
    Size size = frames->size;
    return (Rect){frame % frames_across(frames) * size.width, frame / frames_across(frames) * size.height,
                  size.width, size.height};
}

static inline int frame_at(const Frames *frames, int x, int y)
{
    return y / frames->size.height * frames_across(frames) + x / frames->size.width;
}
