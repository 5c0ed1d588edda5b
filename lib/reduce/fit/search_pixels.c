// Direct binary search (Analoui and Allebach, 1992), in colour: a pixel takes another ink, or swaps with a
// neighbour, if that lowers the cost. The moves of eight pixels are priced at once, and the best is made.
#include "lib/reduce/fit/search.h"

#include "lib/bits.h"

// Smaller gains are not worth the time, and may be rounding errors.
#define LEAST_GAIN 0.5F

static const int neighbours[][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};

// Eight pixels in a row.
typedef struct {
    Floats slope[CHANNELS], pull[CHANNELS], light[CHANNELS], lab[CHANNELS], art[CHANNELS];
    Floats hue_weight;
    Ints allowed, shown;
} Stretch;

static inline void load_stretch(const Eye *eye, int at, Stretch *stretch)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        stretch->slope[channel] = floats_load(eye->slope[channel] + at);
        stretch->pull[channel] = 2 * floats_load(eye->field[channel] + at);
        stretch->light[channel] = floats_load(eye->light[channel] + at);
        stretch->lab[channel] = floats_load(eye->lab[channel] + at);
        stretch->art[channel] = floats_load(eye->canvas->lab[channel] + at);
    }
    stretch->hue_weight = floats_load(eye->hue_weight + at);
    stretch->allowed = ints_load(eye->canvas->allowed + at);
    stretch->shown = ints_load(eye->canvas->shown + at);
}

typedef struct {
    float own[CHANNELS], between[G_N_ELEMENTS(neighbours)][CHANNELS];
} Weights;

// What the blurred error gains if the pixels show this light. `change` gets the change in their errors.
static inline Floats price_light(const Weights *weights, const Stretch *stretch, const Floats *light,
                                 Floats *change)
{
    Floats response[CHANNELS];
    Floats push[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++)
        response[channel] = stretch->slope[channel] * (light[channel] - stretch->light[channel]);
    eye_oppose(response, stretch->hue_weight, change);
    for (int channel = 0; channel < CHANNELS; channel++)
        push[channel] = stretch->pull[channel] + weights->own[channel] * change[channel];
    return lanes_dot(change, push);
}

// For each pixel, the cheapest move: an ink, or MAX_INKS plus the number of a neighbour.
typedef struct {
    Floats price;
    Ints move;
} Offer;

static inline void make_offer(Offer *best, Ints is_legal, Floats price, int move)
{
    Ints is_better = floats_below(price, best->price) & is_legal;
    best->price = floats_pick(is_better, price, best->price);
    best->move = ints_pick(is_better, ints_of(move), best->move);
}

static inline void offer_inks(const Eye *eye, const Weights *weights, const Stretch *here, int y, Offer *best)
{
    Floats distance = lanes_distance(here->lab, here->art);
    for (uint32_t left = (uint32_t)ints_union(here->allowed & ~here->shown); left; left &= left - 1) {
        const Tone *tone = canvas_ink(eye->canvas, y, lowest_bit(left));
        Floats light[CHANNELS];
        Floats lab[CHANNELS];
        Floats change[CHANNELS];
        for (int channel = 0; channel < CHANNELS; channel++) {
            light[channel] = floats_of(tone->light[channel]);
            lab[channel] = floats_of(tone->lab[channel]);
        }
        Floats price = price_light(weights, here, light, change) +
                       eye->grain * (lanes_distance(lab, here->art) - distance);
        make_offer(best, ints_meet(here->allowed, ints_of(1 << lowest_bit(left))), price, lowest_bit(left));
    }
}

// `lasting` are the inks that have the same colour on the next line.
static inline void offer_swaps(const Eye *eye, const Weights *weights, const Stretch *here, int at,
                               int32_t lasting, Offer *best)
{
    for (int number = 0; number < (int)G_N_ELEMENTS(neighbours); number++) {
        Stretch there;
        load_stretch(eye, at + neighbours[number][0] + neighbours[number][1] * eye->canvas->stride, &there);
        int32_t inks = neighbours[number][1] ? lasting : UINT16_MAX;
        Ints is_legal = ints_meet(here->allowed & inks & ~here->shown, there.shown) &
                        ints_meet(there.allowed & inks, here->shown);
        if (!ints_any(is_legal))
            continue;
        Floats changes[2][CHANNELS];
        Floats price = price_light(weights, here, there.light, changes[0]) +
                       price_light(weights, &there, here->light, changes[1]);
        for (int channel = 0; channel < CHANNELS; channel++)
            price += weights->between[number][channel] * changes[0][channel] * changes[1][channel] +
                     2 * eye->grain * (here->lab[channel] - there.lab[channel]) *
                         (here->art[channel] - there.art[channel]);
        make_offer(best, is_legal, price, MAX_INKS + number);
    }
}

// Returns whether it made a move.
static bool improve_stretch(Eye *eye, const Weights *weights, int x, int y, int32_t lasting)
{
    const Canvas *canvas = eye->canvas;
    Stretch here;
    load_stretch(eye, canvas_at(canvas, x, y), &here);
    Offer best = {floats_of(-LEAST_GAIN), ints_of(-1)};
    offer_inks(eye, weights, &here, y, &best);
    offer_swaps(eye, weights, &here, canvas_at(canvas, x, y), lasting, &best);
    if (!ints_any(~best.move >> 31))
        return false;
    int lane = floats_least_lane(best.price);
    int ink = best.move[lane];
    if (ink >= MAX_INKS) {
        const int *step = neighbours[ink - MAX_INKS];
        ink = lowest_bit((uint32_t)canvas->shown[canvas_at(canvas, x + lane + step[0], y + step[1])]);
        eye_show(eye, x + lane + step[0], y + step[1], lowest_bit((uint32_t)here.shown[lane]));
    }
    eye_show(eye, x + lane, y, ink);
    return true;
}

static bool improve_line(Eye *eye, const Weights *weights, int y)
{
    const Canvas *canvas = eye->canvas;
    int32_t lasting = 0;
    for (int ink = 0; y + 1 < canvas->height && ink < MAX_INKS; ink++)
        lasting |= (canvas->lines[y].entries[ink] == canvas->lines[y + 1].entries[ink]) << ink;
    bool has_moved = false;
    for (int x = 0; x < canvas->width; x += FLOAT_LANES) {
        uint8_t *is_stirred = &eye->is_stirred[canvas_at(canvas, x, y) / FLOAT_LANES];
        for (int moves = 0; *is_stirred && moves < FLOAT_LANES; moves++) {
            *is_stirred = false;
            has_moved |= improve_stretch(eye, weights, x, y, lasting);
        }
    }
    return has_moved;
}

void search_pixels(Eye *eye, int passes)
{
    Weights weights;
    for (int channel = 0; channel < CHANNELS; channel++) {
        weights.own[channel] = eye_weight(eye, channel, 0, 0);
        for (size_t number = 0; number < G_N_ELEMENTS(neighbours); number++)
            weights.between[number][channel] =
                2 * eye_weight(eye, channel, neighbours[number][0], neighbours[number][1]);
    }
    for (bool has_moved = true; has_moved && passes--;) {
        has_moved = false;
        for (int y = 0; y < eye->canvas->height; y++)
            has_moved |= improve_line(eye, &weights, y);
    }
}
