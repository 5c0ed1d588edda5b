// A picture in memory. It keeps both the colours and, where the file had them, the palette indices.
#pragma once

#include "lib/error.h"

#include <stdlib.h>

enum {
    MAX_IMAGE_SIDE = 65535,
    MAX_IMAGE_PIXELS = 1 << 26,
    MAX_PALETTE = 256,
    MAX_COUNTED_COLOURS = 8
};

// 0xAARRGGBB. A transparent pixel keeps the RGB that was stored for it.
typedef uint32_t Colour;

#define OPAQUE 0xff000000U

typedef struct {
    int width, height;
} Size;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int width, height;
    Rect origin; // the part of its file that it shows, so that messages can give the user's own coordinates
    Colour *pixels;
    uint8_t *indices; // NULL in a true-colour picture
    Colour palette[MAX_PALETTE];
    int palette_size;
} Image;

static inline Colour colour_from_rgb(unsigned red, unsigned green, unsigned blue)
{
    return OPAQUE | red << 16 | green << 8 | blue;
}

static inline int colour_channel(Colour colour, int channel) // 0 is red, 1 green, 2 blue
{
    return (int)(colour >> (16 - 8 * channel) & 255);
}

static inline unsigned colour_rgb(Colour colour)
{
    return colour & ~OPAQUE;
}

// In the channel where they differ most.
static inline int colour_levels_apart(Colour a, Colour b)
{
    int widest = 0;
    for (int channel = 0; channel < 3; channel++)
        widest = MAX(widest, abs(colour_channel(a, channel) - colour_channel(b, channel)));
    return widest;
}

static inline bool is_half_opaque(Colour colour)
{
    return colour >> 31;
}

// From 0 to 255,000.
static inline int colour_brightness(Colour colour)
{
    return 299 * colour_channel(colour, 0) + 587 * colour_channel(colour, 1) +
           114 * colour_channel(colour, 2);
}

// Channel by channel, alpha too, with 255 for 1.
static inline Colour colour_multiply(Colour a, Colour b)
{
    Colour product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

// What shows where one colour, which is not wholly clear, is painted over another.
Colour colour_over(Colour over, Colour under);

// Takes RRGGBB or, as Tiled writes it, AARRGGBB, with or without a # in front.
bool colour_from_text(const char *text, Colour *colour);

// All pixels are 0. Refuses a size past the limits before it allocates.
Image *image_new(int64_t width, int64_t height, bool indexed, GError **error);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

// Fills `pixels` from the indices and the palette. Fails on an index that the palette lacks.
bool image_apply_palette(Image *image, GError **error);

// Refuses an area that the user chose with --crop if it is not within the picture.
bool image_check_crop(const Image *image, Rect area, const char *option, GError **error);

// Fills a new picture from `area`, which is stretched or shrunk to fit by taking the nearest pixel.
Image *image_resample(const Image *image, Rect area, int width, int height, GError **error);

// A picture that is all `ground`, with the other's palette if that has the colour or room for it. Any clear
// entry will do for a ground of 0.
Image *image_new_ground(const Image *other, int64_t width, int64_t height, Colour ground, GError **error);

// Copies `area` of a picture to x,y of another, which it must fit. That one loses its indices unless they
// mean the same in both.
void image_paste(Image *onto, int x, int y, const Image *picture, Rect area, bool is_mirrored);

void image_drop_indices(Image *image);

static inline size_t image_size(const Image *image) // in pixels
{
    return (size_t)image->width * (size_t)image->height;
}

static inline Rect image_area(const Image *image)
{
    return (Rect){0, 0, image->width, image->height};
}

static inline Image *image_copy(const Image *image, GError **error)
{
    return image_resample(image, image_area(image), image->width, image->height, error);
}

// Frees what `place` holds and puts the picture there. If that is NULL, it does nothing and is false.
static inline bool image_replace(Image **place, Image *picture)
{
    if (!picture)
        return false;
    image_free(*place);
    *place = picture;
    return true;
}

// A copy whose last line is repeated until it has this height.
Image *image_lengthen(const Image *image, int height, GError **error);

// Where a part of the picture, or pixel number `pixel`, lies in its file.
Rect image_origin_of(const Image *image, Rect part);
Rect image_origin_of_pixel(const Image *image, int pixel);

// Counts the colours in `area`, but stops at MAX_COUNTED_COLOURS.
int image_count_colours(const Image *image, Rect area);

// Looks for a pixel in `area` that differs from the first of its block. Blocks start at the area's corner.
// Returns that pixel's number, or -1 if every block is of one colour.
int image_find_uneven_block(const Image *image, Rect area, int block_width, int block_height);
