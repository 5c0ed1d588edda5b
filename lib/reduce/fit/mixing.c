#include "lib/reduce/fit/mixing.h"

enum {
    BIN_SIDE = 6, // in CIELAB
    BINS_ALONG = 48,
    MOST_PARTNERS = 3
};

static int bin_of(const float *lab)
{
    int bin = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        bin = bin * BINS_ALONG + (int)(lab[channel] * (1.0F / (float)BIN_SIDE) + 0.5F * (float)BINS_ALONG);
    return bin;
}

// `numbers` has for each bin the number of its last sample, plus 1.
static void gather_part(const Canvas *canvas, Rect part, GArray *all, guint *numbers)
{
    guint start = all->len;
    for (int y = part.y; y < MIN(part.y + part.height, canvas->height); y++) {
        for (int x = part.x; x < MIN(part.x + part.width, canvas->width); x++) {
            int at = canvas_at(canvas, x, y);
            if (!canvas->allowed[at])
                continue;
            float lab[CHANNELS] = {canvas->lab[0][at], canvas->lab[1][at], canvas->lab[2][at]};
            guint *number = &numbers[bin_of(lab)];
            if (*number <= start)
                *number = g_array_append_vals(all, &(Sample){0}, 1)->len;
            Sample *sample = &g_array_index(all, Sample, *number - 1);
            for (int channel = 0; channel < CHANNELS; channel++)
                sample->lab[channel] += lab[channel];
            sample->pixels++;
        }
    }
}

PartSamples samples_gather(const Canvas *canvas, int part_width, int part_height)
{
    int columns = (canvas->width + part_width - 1) / part_width;
    int count = columns * ((canvas->height + part_height - 1) / part_height);
    PartSamples parts = {g_array_sized_new(FALSE, FALSE, sizeof(Sample), 1), g_new0(int, (size_t)count + 1)};
    g_autofree guint *numbers = g_new0(guint, BINS_ALONG * BINS_ALONG * BINS_ALONG);
    for (int part = 0; part < count; part++) {
        Rect area = {part % columns * part_width, part / columns * part_height, part_width, part_height};
        gather_part(canvas, area, parts.all, numbers);
        parts.starts[part + 1] = (int)parts.all->len;
    }
    for (guint at = 0; at < parts.all->len; at++) {
        Sample *sample = &g_array_index(parts.all, Sample, at);
        for (int channel = 0; channel < CHANNELS; channel++)
            sample->lab[channel] /= sample->pixels;
    }
    return parts;
}

void candidates_add(Candidates *candidates, const Canvas *canvas, int entry)
{
    for (int at = 0; at < candidates->count; at++)
        if (candidates->entries[at] == entry)
            return;
    if (candidates->count == MAX_CANDIDATES)
        return;
    for (int channel = 0; channel < CHANNELS; channel++)
        candidates->lab[channel][candidates->count] = canvas->palette[entry].lab[channel];
    candidates->entries[candidates->count++] = entry;
}

float mixing_grain(const Canvas *canvas)
{
    if (canvas->dither == DITHER_NONE)
        return 1;
    return canvas->rules->palette_size > 2 ? 0.15F : 0; // two colours have no other way to a shade
}

// The arguments go from the sample to two colours. With a share s of the second, the cost is the squared
// error of the mixture, and grain * s * (1 - s) * the squared distance between the two.
static inline Floats mixture_cost(const Floats *first, const Floats *second, float grain)
{
    Floats step[CHANNELS] = {second[0] - first[0], second[1] - first[1], second[2] - first[2]};
    Floats length = weighed_dot(step, step);
    Floats square = (1 - grain) * length + 1e-3F;
    Floats gain = -2 * weighed_dot(first, step) - grain * length;
    Floats share = floats_min(floats_max(gain / (square + square), floats_of(0)), floats_of(1));
    return weighed_dot(first, first) + share * (square * share - gain);
}

// Lists the ways from a sample to the nearest few of the kept entries, and returns how many.
static int find_partners(const Canvas *canvas, const Sample *sample, const int *kept, int kept_count,
                         Floats partners[MOST_PARTNERS][CHANNELS])
{
    float distances[MOST_PARTNERS] = {0};
    for (int at = 0; at < kept_count; at++) {
        const float *lab = canvas->palette[kept[at]].lab;
        int place = at;
        float distance = kept_count > MOST_PARTNERS ? lab_distance(lab, sample->lab) : 0;
        if (at >= MOST_PARTNERS) {
            place = 0;
            for (int other = 1; other < MOST_PARTNERS; other++)
                place = distances[other] > distances[place] ? other : place;
            if (distance >= distances[place])
                continue;
        }
        distances[place] = distance;
        for (int channel = 0; channel < CHANNELS; channel++)
            partners[place][channel] = floats_of(lab[channel] - sample->lab[channel]);
    }
    return MIN(kept_count, MOST_PARTNERS);
}

void mixing_add_costs(const Canvas *canvas, Samples samples, const int *kept, int kept_count,
                      const Candidates *candidates, float *costs)
{
    float grain = mixing_grain(canvas);
    for (const Sample *sample = samples.first; sample < samples.first + samples.count; sample++) {
        Floats partners[MOST_PARTNERS][CHANNELS];
        int count = find_partners(canvas, sample, kept, kept_count, partners);
        Floats without = floats_of(ENDLESS_COST);
        for (int at = 0; at < count; at++) {
            without = floats_min(without, weighed_dot(partners[at], partners[at]));
            for (int other = 0; grain < 1 && other < at; other++)
                without = floats_min(without, mixture_cost(partners[at], partners[other], grain));
        }
        for (int first = 0; first < candidates->count; first += FLOAT_LANES) {
            Floats way[CHANNELS];
            for (int channel = 0; channel < CHANNELS; channel++)
                way[channel] = floats_load(candidates->lab[channel] + first) - sample->lab[channel];
            Floats cost = floats_min(without, weighed_dot(way, way));
            for (int at = 0; grain < 1 && at < count; at++)
                cost = floats_min(cost, mixture_cost(partners[at], way, grain));
            floats_store(costs + first, floats_load(costs + first) + cost * sample->pixels);
        }
    }
}
