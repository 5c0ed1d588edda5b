// A sprite sheet, as it was read and as it was fitted to a mode of the TED.
#pragma once

#include "tools/plus4/settings.h"

typedef struct {
    int bits;          // to a pixel: 1 in hires, and 2 in multicolour, where a pixel is twice as wide
    int width, height; // of a frame, in those pixels
    int frames, frames_across;
    int file_step;  // pixels of the file to one of those
    uint8_t *codes; // the whole sheet; CODE_CLEAR where it is transparent
    TedInks inks;
} Sheet;

struct Artwork {
    const char *path; // NULL if several files are joined
    Film *film;
    Frames *frames;
    Sheet *sheet;
};

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static inline int sheet_stride(const Sheet *sheet)
{
    return sheet->frames_across * sheet->width;
}

// Frames count left to right and then down.
static inline Rect sheet_frame(const Sheet *sheet, int frame)
{
    return (Rect){frame % sheet->frames_across * sheet->width, frame / sheet->frames_across * sheet->height,
                  sheet->width, sheet->height};
}
