// How well a few colours could show a part of the art, without dithering it to find out.
//
// Each sample is taken to be shown by the mixture of two colours that comes nearest, which pays for its
// grain.
#pragma once

#include "lib/reduce/fit/canvas.h"

typedef struct {
    float lab[CHANNELS];
    float pixels;
} Sample;

typedef struct {
    const Sample *first;
    int count;
} Samples;

// The samples of many parts, such as all the cells or all the lines.
typedef struct {
    GArray *all;
    int *starts;
} PartSamples;

#define samples_gather KERNEL(samples_gather)
#define candidates_add KERNEL(candidates_add)
#define mixing_add_costs KERNEL(mixing_add_costs)
#define mixing_grain KERNEL(mixing_grain)

// Cuts the canvas into parts of this size, in reading order. Pixels of nearly one colour become one sample.
PartSamples samples_gather(const Canvas *canvas, int part_width, int part_height);

static inline Samples samples_of(const PartSamples *parts, int part)
{
    return (Samples){&g_array_index(parts->all, Sample, parts->starts[part]),
                     parts->starts[part + 1] - parts->starts[part]};
}

static inline void part_samples_clear(PartSamples *parts)
{
    g_array_unref(parts->all);
    g_free(parts->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PartSamples, part_samples_clear)

// Does nothing if the entry is there already, or if there is no room.
void candidates_add(Candidates *candidates, const Canvas *canvas, int entry);

// What a mixture pays, as a share of its variance. At 1, none is worth it.
float mixing_grain(const Canvas *canvas);

// Adds to costs[n] the error that the samples would have with the kept entries and candidate n. There must be
// room for whole vectors.
void mixing_add_costs(const Canvas *canvas, Samples samples, const int *kept, int kept_count,
                      const Candidates *candidates, float *costs);

// Lightness counts for more than hue, since it carries the shapes.
static inline Floats weighed_dot(const Floats *a, const Floats *b)
{
    return 2 * a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// The first place with the least cost.
static inline int cheapest(const float *costs, int count)
{
    int best = 0;
    for (int at = 1; at < count; at++)
        best = costs[at] < costs[best] ? at : best;
    return best;
}
