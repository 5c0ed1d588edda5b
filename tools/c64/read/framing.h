// Finding the picture in a file. Beside the geometry of every tool, that guesses an enlargement and cuts off
// a screenshot's border.
#pragma once

#include "lib/geometry.h"
#include "lib/host.h"

typedef struct {
    enum {
        CROP_GUESS,
        CROP_NONE,
        CROP_GIVEN
    } crop;
    Rect area;
    bool has_narrow_pixels; // for certain, so 160x200 is not a screen of wide ones
    bool crops_as_spot;     // 384x272 loses its border, whatever is drawn there, and no scale is guessed
    int screen_top;         // in a screenshot, if another frame has settled it; otherwise 0
    bool is_exact;          // the file is in the C64's own cells, so nothing is guessed
    bool is_section;        // of a stream: nothing is guessed, and the height may be anything
} Framing;

// Takes --crop.
bool framing_parse_crop(const char *text, Framing *framing, GError **error);

// What was found in a file of a screenshot's size.
typedef struct {
    Colour border; // if it was plain, and so was cut off; otherwise 0
    int top;       // of the screen, in that case
    Rect screen;   // in the file, if the border was drawn on, and so was kept; otherwise it has no width
} Screenshot;

// Returns a picture with one pixel for each hires pixel, in whole cells. If it is placed, that is on a clear
// ground or on one that suits it.
Image *framing_apply(const Host *host, const Image *image, const Framing *framing, Geometry geometry,
                     bool on_clear_ground, Screenshot *screenshot, GError **error);
