// The error of a dithered picture as the eye sees it, kept up to date as pixels change.
//
// A pixel's error e is the light that it shows less the art's, times the slope of the eye's response there,
// in CIELAB's three channels. The cost is the sum of e[p] * K[p - q] * e[q] over all pairs of pixels, where
// the kernel K is the eye's blur convolved with itself, plus a little for each pixel's own distance from the
// art. The field is K convolved with e, so a change d at one pixel costs d * (2 * field + K[0] * d).
#pragma once

#include "lib/reduce/fit/canvas.h"

enum {
    EYE_REACH = 7,
    EYE_ROW = 2 * FLOAT_LANES
};

typedef struct {
    Canvas *canvas;
    int reach_x[CHANNELS], reach_y[CHANNELS];
    float kernel[CHANNELS][2 * EYE_REACH + 1][EYE_ROW]; // a row begins at -reach_x
    float grain;                                        // the weight of a pixel's own distance
    float *slope[CHANNELS], *field[CHANNELS];
    float *hue_weight;                      // what the two channels of hue are multiplied by
    float *light[CHANNELS], *lab[CHANNELS]; // of the ink that is shown
    uint8_t *is_stirred; // for each vector of the planes: something near has changed since it was looked at
} Eye;

#define eye_init KERNEL(eye_init)
#define eye_adapt KERNEL(eye_adapt)
#define eye_show KERNEL(eye_show)

// The canvas must show something already. It owns the planes.
void eye_init(Eye *eye, Canvas *canvas);

// Takes the slopes between the art's light and that which is shown now, where they were those at the art's.
// That measures truly what is too far from the art to be matched. Where the hue is out of reach it also
// counts for less, so that lightness keeps the shapes.
void eye_adapt(Eye *eye);

void eye_show(Eye *eye, int x, int y, int ink);

static inline float eye_weight(const Eye *eye, int channel, int dx, int dy)
{
    return abs(dx) > eye->reach_x[channel] || abs(dy) > eye->reach_y[channel]
               ? 0
               : eye->kernel[channel][EYE_REACH + dy][eye->reach_x[channel] + dx];
}

// From a change in light, times the slope, to one in the error.
static inline void eye_oppose(const Floats *response, Floats hue_weight, Floats *error)
{
    oppose(response, error);
    error[1] *= hue_weight;
    error[2] *= hue_weight;
}
