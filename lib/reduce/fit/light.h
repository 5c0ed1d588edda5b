// Colours as light, which is what mixes in the eye, and in CIELAB, where distance is what the eye sees.
// The constants are those of IEC 61966-2-1 (sRGB) and CIE 15.
#pragma once

#include "lib/image.h"
#include "lib/reduce/fit/floats.h"
#include "lib/srgb.h"

enum {
    CHANNELS = 3
};

typedef struct {
    float light[CHANNELS]; // X, Y and Z, each 1 for white
    float lab[CHANNELS];
} Tone;

static inline void light_of_colour(const float table[256], Colour colour, float light[CHANNELS])
{
    float red = table[colour_channel(colour, 0)];
    float green = table[colour_channel(colour, 1)];
    float blue = table[colour_channel(colour, 2)];
    light[0] = 0.43395F * red + 0.37621F * green + 0.18984F * blue;
    light[1] = 0.21267F * red + 0.71515F * green + 0.07218F * blue;
    light[2] = 0.01776F * red + 0.10947F * green + 0.87277F * blue;
}

// CIELAB's response to light: a cube root, with a straight foot.
static inline Floats light_response(Floats light)
{
    const Floats foot = floats_of(216.0F / 24389);
    Floats cube = floats_max(light, foot);
    // A third of the exponent is a good start for Newton's method.
    Floats root =
        (Floats)(__builtin_convertvector(__builtin_convertvector((Ints)cube, Floats) / 3, Ints) + 0x2a5137a0);
    for (int step = 0; step < 2; step++)
        root = (root + root + cube / (root * root)) * (1.0F / 3);
    return floats_pick(floats_below(light, foot), light * (841.0F / 108) + 4.0F / 29, root);
}

// From responses, or differences between them, to lightness (plus 16), red over green, and yellow over blue.
static inline void oppose(const Floats response[CHANNELS], Floats lab[CHANNELS])
{
    lab[0] = 116 * response[1];
    lab[1] = 500 * (response[0] - response[1]);
    lab[2] = 200 * (response[1] - response[2]);
}

static inline float lab_distance(const float *a, const float *b) // squared
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

static inline Floats lanes_dot(const Floats *a, const Floats *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline Floats lanes_distance(const Floats *a, const Floats *b) // squared
{
    Floats apart[CHANNELS] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return lanes_dot(apart, apart);
}
