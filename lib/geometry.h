// Cropping, scaling, resizing and placing, in that order. The functions replace the picture where they change
// it.
#pragma once

#include "lib/image.h"

enum {
    MAX_SCALE = 64
};

// Zeros take the picture as it is.
typedef struct {
    Rect crop;
    Size scale;   // the file's pixels to one of the machine's
    bool is_wide; // each pixel stands for two side by side
    Size size;    // a side of 0 follows from the other
    enum {
        RESIZE_STRETCH,
        RESIZE_FIT, // within the size
        RESIZE_FILL // over all of it, and what sticks out is cut off
    } resizing;
    enum {
        PLACE_NOWHERE,
        PLACE_AT,
        PLACE_CENTRE,
        PLACE_BOTTOM
    } placing;
    int x, y;
} Geometry;

// What a picture is placed on. It grows to hold the picture.
typedef struct {
    Size size;
    int cell_side; // the size, and a centred picture's corner, are multiples of this. It may be 0
    Colour ground; // 0 for clear
} Backdrop;

// These take the values of the options. An error goes on from the option's name.
bool geometry_parse_crop(const char *text, Geometry *geometry, GError **error);
bool geometry_parse_scale(const char *text, Geometry *geometry, GError **error);
bool geometry_parse_resize(const char *text, Geometry *geometry, GError **error);
bool geometry_parse_place(const char *text, Geometry *geometry, GError **error);

// Crops and scales, which loses no pixel that the crop keeps. `prefix` comes before the options' names in
// messages.
bool geometry_trim(const Geometry *geometry, const char *prefix, Image **picture, GError **error);

bool geometry_resize(const Geometry *geometry, Image **picture, GError **error);
bool geometry_place(const Geometry *geometry, Backdrop backdrop, Image **picture, GError **error);

// How many times the picture has been enlarged; 1 if it has not, or is blank.
int image_find_zoom(const Image *picture);

// If the picture is an enlargement, adds that to a refusal, with the option. Always false.
bool suggest_scale(const Image *picture, GError **error);
