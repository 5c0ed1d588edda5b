#include "lib/reduce/fit/pattern.h"

#include "lib/bits.h"
#include "lib/reduce/fit/mixing.h"

static inline void load_channels(float *const *planes, int at, Floats *values)
{
    for (int channel = 0; channel < CHANNELS; channel++)
        values[channel] = floats_load(planes[channel] + at);
}

static Ints nearest_inks(const Canvas *canvas, int at, int y, Floats *least)
{
    Floats lab[CHANNELS];
    load_channels(canvas->lab, at, lab);
    Ints allowed = ints_load(canvas->allowed + at);
    Ints shown = {0};
    *least = floats_of(ENDLESS_COST);
    for (uint32_t left = (uint32_t)ints_union(allowed); left; left &= left - 1) {
        Floats way[CHANNELS];
        for (int channel = 0; channel < CHANNELS; channel++)
            way[channel] = canvas_ink(canvas, y, lowest_bit(left))->lab[channel] - lab[channel];
        Floats cost = weighed_dot(way, way);
        Ints bit = ints_of(1 << lowest_bit(left));
        Ints is_better = floats_below(cost, *least) & ints_meet(allowed, bit);
        *least = floats_pick(is_better, cost, *least);
        shown = ints_pick(is_better, bit, shown);
    }
    return shown;
}

// Bayer's matrix, with 16 levels. More would tell apart cells that look the same.
static Floats thresholds(int y)
{
    static const Floats levels[4] = {{0, 8, 2, 10, 0, 8, 2, 10},
                                     {12, 4, 14, 6, 12, 4, 14, 6},
                                     {3, 11, 1, 9, 3, 11, 1, 9},
                                     {15, 7, 13, 5, 15, 7, 13, 5}};
    return (levels[y % 4] + 0.5F) / 16;
}

// The cost of the best mixture of two inks. Its share of the brighter is found in light, as that is what
// mixes.
static Floats mix(const Canvas *canvas, int at, const Tone *dark, const Tone *bright, Floats *share)
{
    Floats lab[CHANNELS];
    Floats light[CHANNELS];
    load_channels(canvas->lab, at, lab);
    load_channels(canvas->light, at, light);
    Floats response[2][CHANNELS];
    Floats ways[2][CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++) {
        Floats root = light_response(light[channel]);
        response[0][channel] = (dark->light[channel] - light[channel]) / (root * root);
        response[1][channel] = (bright->light[channel] - dark->light[channel]) / (root * root);
    }
    oppose(response[0], ways[0]);
    oppose(response[1], ways[1]);
    *share = -weighed_dot(ways[0], ways[1]) / (weighed_dot(ways[1], ways[1]) + 1e-3F);
    *share = floats_min(floats_max(*share, floats_of(0)), floats_of(1));
    for (int channel = 0; channel < CHANNELS; channel++)
        response[0][channel] =
            light_response(dark->light[channel] + *share * (bright->light[channel] - dark->light[channel]));
    oppose(response[0], ways[0]);
    for (int channel = 0; channel < CHANNELS; channel++) {
        ways[0][channel] -= lab[channel];
        ways[1][channel] = floats_of(bright->lab[channel] - dark->lab[channel]);
    }
    return weighed_dot(ways[0], ways[0]) +
           mixing_grain(canvas) * *share * (1 - *share) * weighed_dot(ways[1], ways[1]);
}

static Ints ordered_inks(const Canvas *canvas, int at, int y)
{
    Floats least;
    Ints shown = nearest_inks(canvas, at, y, &least);
    Ints allowed = ints_load(canvas->allowed + at);
    for (uint32_t left = (uint32_t)ints_union(allowed); left; left &= left - 1) {
        for (uint32_t others = left & (left - 1); others; others &= others - 1) {
            int inks[2] = {lowest_bit(left), lowest_bit(others)};
            int darker = canvas_ink(canvas, y, inks[1])->light[1] < canvas_ink(canvas, y, inks[0])->light[1];
            Ints dark = ints_of(1 << inks[darker]);
            Ints bright = ints_of(1 << inks[!darker]);
            Ints is_allowed = ints_meet(allowed, dark) & ints_meet(allowed, bright);
            if (!ints_any(is_allowed))
                continue;
            Floats share;
            Floats cost = mix(canvas, at, canvas_ink(canvas, y, inks[darker]),
                              canvas_ink(canvas, y, inks[!darker]), &share);
            Ints is_better = floats_below(cost, least) & is_allowed;
            least = floats_pick(is_better, cost, least);
            shown = ints_pick(is_better, ints_pick(floats_below(thresholds(y), share), bright, dark), shown);
        }
    }
    return shown;
}

static void show(Canvas *canvas, bool is_ordered)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x += FLOAT_LANES) {
            int at = canvas_at(canvas, x, y);
            Floats cost;
            Ints shown = is_ordered ? ordered_inks(canvas, at, y) : nearest_inks(canvas, at, y, &cost);
            memcpy(canvas->shown + at, &shown, sizeof shown);
        }
    }
}

void show_nearest(Canvas *canvas)
{
    show(canvas, false);
}

void show_ordered(Canvas *canvas)
{
    show(canvas, true);
}
