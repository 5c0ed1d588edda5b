// Packers that code a C64 bitmap as pixels. They take nothing else: bitmap, screen RAM and, in multicolour,
// colour RAM and the background, for whole rows of 40 cells.
#pragma once

#include "lib/error.h"

enum {
    PIXEL_COLUMNS = 40,
    PIXEL_MAX_ROWS = 50, // with more, the packed data, the picture and the decoder may not fit in a C64
    PIXEL_NO_BACKGROUND = 0x80,
    PIXEL_CHECK_BYTES = 2 // at the end of a stream. The 6502 never reads them
};

typedef struct {
    int rows;
    bool is_hires;
    int background; // or PIXEL_NO_BACKGROUND
    uint8_t *bitmap, *screen, *colours;
} PixelPicture;

// Knows the shape from the buffer's size. The picture points into the buffer.
bool pixel_picture_of(GBytes *plain, PixelPicture *picture);
