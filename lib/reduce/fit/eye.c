#include "lib/reduce/fit/eye.h"

#include "lib/bits.h"
#include "lib/reduce/fit/mixing.h"

enum {
    HUE_REACH = 4,
    LOST_HUE = 30 * 30 // the squared error at which a hue counts about half
};

#define FLARE 0.01F // light that is added to all, as on any screen. It bounds the slope at black

// A Gaussian of two dimensions whose sum is 1. The power is (1 + x / 256) ^ 256.
static float gaussian(float squared_distance, float variance)
{
    float power = 1 - squared_distance / (2 * variance) / 256;
    for (int squaring = 0; squaring < 8; squaring++)
        power *= power;
    return power / (2 * (float)G_PI * variance);
}

// The eye blurs by about a pixel. It also picks out shapes in the band of lightness between that blur and one
// twice as wide, and sees stains of hue over some distance. Variances add when blurs are convolved.
static float eye_kernel(int channel, float squared_distance)
{
    float blur = gaussian(squared_distance, 1 + 1);
    float band = blur - 2 * gaussian(squared_distance, 1 + 4) + gaussian(squared_distance, 4 + 4);
    return channel ? 0.8F * blur + 0.2F * gaussian(squared_distance, 4) : 1.5F * blur + 16 * band;
}

static void tabulate_kernel(Eye *eye, int channel)
{
    int wide = eye->canvas->rules->pixel_width;
    int reach_y = eye->reach_y[channel] = channel ? HUE_REACH : EYE_REACH;
    // A row fills one vector or, for the lightness of narrow pixels, two.
    int reach_x = eye->reach_x[channel] = channel || wide > 1 ? FLOAT_LANES / 2 - 1 : EYE_REACH;
    for (int dy = -reach_y; dy <= reach_y; dy++) {
        for (int dx = -reach_x; dx <= reach_x; dx++) {
            float sum = 0;
            for (int pair = 0; pair < wide * wide; pair++) {
                int apart = dx * wide + pair / wide - pair % wide;
                sum += eye_kernel(channel, (float)(apart * apart + dy * dy));
            }
            eye->kernel[channel][EYE_REACH + dy][reach_x + dx] = sum / (float)wide;
        }
    }
}

static inline void spread(Eye *eye, int at, const float *light_gained)
{
    Floats response[CHANNELS];
    Floats change[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++)
        response[channel] = floats_of(eye->slope[channel][at] * light_gained[channel]);
    eye_oppose(response, floats_of(eye->hue_weight[at]), change);
    int stride = eye->canvas->stride;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int reach = eye->reach_y[channel];
        float *field = eye->field[channel] + at - reach * stride - eye->reach_x[channel];
        bool is_wide = 2 * eye->reach_x[channel] >= FLOAT_LANES;
        for (int row = EYE_REACH - reach; row <= EYE_REACH + reach; row++, field += stride) {
            const float *weights = eye->kernel[channel][row];
            floats_store(field, floats_load(field) + change[channel] * floats_load(weights));
            if (is_wide)
                floats_store(field + FLOAT_LANES, floats_load(field + FLOAT_LANES) +
                                                      change[channel] * floats_load(weights + FLOAT_LANES));
        }
    }
}

// The mean light about each of eight pixels, among those that are opaque.
static void blur(const Canvas *canvas, float *const *planes, int at, Floats *mean)
{
    Floats total = floats_of(1e-9F);
    memset(mean, 0, CHANNELS * sizeof *mean);
    float beside = canvas->rules->pixel_width == 1 ? 0.7F : 0.3F;
    for (int place = 0; place < 9; place++) {
        int other = at + (place / 3 - 1) * canvas->stride + place % 3 - 1;
        float weight = (place / 3 == 1 ? 1 : 0.7F) * (place % 3 == 1 ? 1 : beside);
        total += floats_pick(ints_meet(ints_load(canvas->allowed + other), ints_of(UINT16_MAX)),
                             floats_of(weight), floats_of(0));
        for (int channel = 0; channel < CHANNELS; channel++)
            mean[channel] += weight * floats_load(planes[channel] + other);
    }
    for (int channel = 0; channel < CHANNELS; channel++)
        mean[channel] /= total;
}

// The slope of a cube root between two points whose roots are a and b is 1 / (a * a + a * b + b * b).
static void measure(Eye *eye, float *const *seen)
{
    const Canvas *canvas = eye->canvas;
    int size = canvas_at(canvas, canvas->width + CANVAS_MARGIN - 1, canvas->height + CANVAS_MARGIN - 1) + 1;
    for (int channel = 0; channel < CHANNELS; channel++)
        memset(eye->field[channel], 0, (size_t)size * sizeof(float));
    memset(eye->is_stirred, true, (size_t)size / FLOAT_LANES);
    for (int y = 0; y < canvas->height; y++) {
        int first = canvas_at(canvas, 0, y);
        for (int at = first; at < first + canvas->width; at += FLOAT_LANES) {
            Floats means[2][CHANNELS];
            blur(canvas, canvas->light, at, means[0]);
            blur(canvas, seen, at, means[1]);
            Floats missed[2][CHANNELS];
            for (int channel = 0; channel < CHANNELS; channel++) {
                Floats a = light_response(means[0][channel] + FLARE);
                Floats b = light_response(means[1][channel] + FLARE);
                floats_store(eye->slope[channel] + at, 1 / (a * a + a * b + b * b));
                missed[0][channel] = a - b;
            }
            oppose(missed[0], missed[1]);
            Floats hue = missed[1][1] * missed[1][1] + missed[1][2] * missed[1][2];
            floats_store(eye->hue_weight + at, 0.2F + 0.8F / (1 + hue / (float)LOST_HUE));
        }
        for (int at = first; at < first + canvas->width; at++) {
            float error[CHANNELS];
            for (int channel = 0; channel < CHANNELS; channel++)
                error[channel] = eye->light[channel][at] - canvas->light[channel][at];
            spread(eye, at, error);
        }
    }
}

static void record_ink(Eye *eye, int at, const Tone *tone)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        eye->light[channel][at] = tone->light[channel];
        eye->lab[channel][at] = tone->lab[channel];
    }
}

void eye_init(Eye *eye, Canvas *canvas)
{
    *eye = (Eye){canvas, .grain = mixing_grain(canvas) > 0 ? 0.08F : 0,
                 .hue_weight = canvas_new_plane(canvas), .is_stirred = canvas_new_plane(canvas)};
    for (int channel = 0; channel < CHANNELS; channel++) {
        tabulate_kernel(eye, channel);
        eye->slope[channel] = canvas_new_plane(canvas);
        eye->field[channel] = canvas_new_plane(canvas);
        eye->light[channel] = canvas_new_plane(canvas);
        eye->lab[channel] = canvas_new_plane(canvas);
    }
    for (int y = 0; y < canvas->height; y++)
        for (int at = canvas_at(canvas, 0, y); at < canvas_at(canvas, canvas->width, y); at++)
            if (canvas->shown[at])
                record_ink(eye, at, canvas_ink(canvas, y, lowest_bit((uint32_t)canvas->shown[at])));
    measure(eye, canvas->light);
}

void eye_adapt(Eye *eye)
{
    measure(eye, eye->light);
}

void eye_show(Eye *eye, int x, int y, int ink)
{
    Canvas *canvas = eye->canvas;
    int at = canvas_at(canvas, x, y);
    const Tone *tone = canvas_ink(canvas, y, ink);
    float gained[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++)
        gained[channel] = tone->light[channel] - eye->light[channel][at];
    spread(eye, at, gained);
    record_ink(eye, at, tone);
    canvas->shown[at] = 1 << ink;
    for (int near = at - 2 * canvas->stride; near <= at + 2 * canvas->stride; near += canvas->stride)
        eye->is_stirred[(near - 2) / FLOAT_LANES] = eye->is_stirred[(near + 2) / FLOAT_LANES] = true;
}
