// Trying other colours for a cell. Eight sets are tried at once, one in each lane: the cell is dithered again
// in each, against a copy of the field, and the one with the lowest cost is kept.
//
// The eye sees a change of texture along a cell's border even where the mean colour is right. So a set also
// pays for each colour that a neighbour lacks, the more so the smoother the art is there.
#include "lib/reduce/fit/search.h"

#include "lib/bits.h"
#include "lib/reduce/fit/choose.h"

enum {
    TRIAL_PASSES = 2,
    MOST_SETS = MAX_CELL_COLOURS * MAX_CELL_PALETTE + CELL_SIDES
};

// One pixel, with each lane's colours.
typedef struct {
    int x, y;
    Floats errors[MAX_CELL_COLOURS][CHANNELS], own_costs[MAX_CELL_COLOURS]; // with each slot's colour
    Floats error[CHANNELS], own_cost;                                       // as it is
    Ints slot;
} TrialPixel;

typedef struct {
    const Eye *eye;
    int slots, count;
    int inks[FLOAT_LANES][MAX_CELL_COLOURS];
    TrialPixel pixels[MAX_CELL_PIXELS];
    Floats field[CHANNELS][MAX_CELL_PIXELS];
    float weights[MAX_CELL_PIXELS][CHANNELS][MAX_CELL_PIXELS];
} Trial;

// The error of a pixel that shows a colour, and what that costs by itself.
static inline Floats measure(const Eye *eye, int at, const Floats *light, const Floats *lab, Floats *error)
{
    Floats response[CHANNELS];
    Floats art[CHANNELS];
    Floats weighed[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++) {
        response[channel] = eye->slope[channel][at] * (light[channel] - eye->canvas->light[channel][at]);
        art[channel] = floats_of(eye->canvas->lab[channel][at]);
    }
    eye_oppose(response, floats_of(eye->hue_weight[at]), error);
    for (int channel = 0; channel < CHANNELS; channel++)
        weighed[channel] = eye_weight(eye, channel, 0, 0) * error[channel];
    return lanes_dot(weighed, error) + eye->grain * lanes_distance(lab, art);
}

static void set_up(Trial *trial, Rect area, const uint16_t *sets, int set_count)
{
    const Eye *eye = trial->eye;
    const Canvas *canvas = eye->canvas;
    Floats tones[MAX_CELL_COLOURS + 1][2][CHANNELS];
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        uint32_t left = sets[MIN(lane, set_count - 1)] | canvas_shared_bits(canvas);
        for (int slot = 0; slot < trial->slots; slot++, left = left & (left - 1) ? left & (left - 1) : left) {
            const Tone *tone = &canvas->palette[trial->inks[lane][slot] = lowest_bit(left)];
            for (int channel = 0; channel < CHANNELS; channel++) {
                tones[slot][0][channel][lane] = tone->light[channel];
                tones[slot][1][channel][lane] = tone->lab[channel];
            }
        }
    }
    for (int number = 0; number < trial->count; number++) {
        TrialPixel *pixel = &trial->pixels[number];
        pixel->x = area.x + number % canvas->cell_width;
        pixel->y = area.y + number / canvas->cell_width;
        int at = canvas_at(canvas, pixel->x, pixel->y);
        Floats(*now)[CHANNELS] = tones[MAX_CELL_COLOURS];
        for (int channel = 0; channel < CHANNELS; channel++) {
            now[0][channel] = floats_of(eye->light[channel][at]);
            now[1][channel] = floats_of(eye->lab[channel][at]);
            trial->field[channel][number] = floats_of(eye->field[channel][at]);
        }
        pixel->own_cost = measure(eye, at, now[0], now[1], pixel->error);
        pixel->slot = ints_of(-1);
        for (int slot = 0; slot < trial->slots; slot++)
            pixel->own_costs[slot] = measure(eye, at, tones[slot][0], tones[slot][1], pixel->errors[slot]);
    }
}

// Gives a pixel its best slot in each lane, and returns what that changes the cost by.
static Floats improve_pixel(Trial *trial, int number)
{
    TrialPixel *pixel = &trial->pixels[number];
    Floats pull[CHANNELS];
    Floats error[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++) {
        pull[channel] =
            2 * (trial->field[channel][number] - trial->weights[0][channel][0] * pixel->error[channel]);
        error[channel] = pixel->errors[0][channel];
    }
    Floats before = lanes_dot(pixel->error, pull) + pixel->own_cost;
    Floats least = lanes_dot(error, pull) + pixel->own_costs[0];
    pixel->own_cost = pixel->own_costs[0];
    pixel->slot = ints_of(0);
    for (int slot = 1; slot < trial->slots; slot++) {
        Floats cost = lanes_dot(pixel->errors[slot], pull) + pixel->own_costs[slot];
        Ints is_better = floats_below(cost, least);
        least = floats_min(cost, least);
        pixel->slot = ints_pick(is_better, ints_of(slot), pixel->slot);
        pixel->own_cost = floats_pick(is_better, pixel->own_costs[slot], pixel->own_cost);
        for (int channel = 0; channel < CHANNELS; channel++)
            error[channel] = floats_pick(is_better, pixel->errors[slot][channel], error[channel]);
    }
    if (!ints_any(floats_below(least, before) | floats_below(before, least)))
        return floats_of(0);
    int width = trial->eye->canvas->cell_width;
    for (int channel = 0; channel < CHANNELS; channel++) {
        Floats change = error[channel] - pixel->error[channel];
        pixel->error[channel] = error[channel];
        int line = number / width;
        int end = MIN((line + trial->eye->reach_y[channel] + 1) * width, trial->count);
        const float *weights = trial->weights[number][channel];
        for (int other = MAX(line - trial->eye->reach_y[channel], 0) * width; other < end; other++)
            trial->field[channel][other] += weights[other] * change;
    }
    return least - before;
}

static bool is_in_cell(const Canvas *canvas, const TrialPixel *pixel)
{
    return canvas->allowed[canvas_at(canvas, pixel->x, pixel->y)] != 0;
}

static Floats dither_again(Trial *trial)
{
    Floats change = {0};
    for (int pass = 0; pass < TRIAL_PASSES; pass++)
        for (int number = 0; number < trial->count; number++)
            if (is_in_cell(trial->eye->canvas, &trial->pixels[number]))
                change += improve_pixel(trial, number);
    return change;
}

typedef struct {
    int count;
    int cells[CELL_SIDES];
    float smoothness[CELL_SIDES]; // 1 where the art is even across the border, and less where it is not
} Surroundings;

static Surroundings survey(const Canvas *canvas, int cell)
{
    Surroundings around = {0};
    for (int side = 0; side < CELL_SIDES; side++) {
        int column = cell % canvas->columns + cell_sides[side][0];
        int row = cell / canvas->columns + cell_sides[side][1];
        if (column < 0 || column >= canvas->columns || row < 0 || row >= canvas->rows)
            continue;
        around.cells[around.count] = row * canvas->columns + column;
        around.smoothness[around.count++] =
            cell_border_smoothness(canvas, cell, cell_sides[side][0], cell_sides[side][1]);
    }
    return around;
}

static float seam_cost(const Canvas *canvas, const Surroundings *around, uint32_t set)
{
    float cost = 0;
    for (int side = 0; side < around->count; side++)
        cost +=
            around->smoothness[side] * (float)count_bits(set & ~(uint32_t)canvas->own[around->cells[side]]);
    // The more colours a cell has, the less one of them shows.
    int others = MAX(canvas->rules->own_colours + canvas->rules->shared_colours - 1, 1);
    return cost * (float)SEAM_COST / (float)(others * others);
}

// The cell's own set, any neighbour's that has nothing in common with it, and those that differ from its own
// in one colour, the likeliest first.
static int list_sets(const Canvas *canvas, Samples samples, int cell, const Surroundings *around, int most,
                     uint16_t *sets)
{
    uint16_t rivals[MOST_SETS];
    float costs[MOST_SETS];
    int rival_count = cell_list_rivals(canvas, samples, canvas->own[cell], rivals, costs);
    for (int at = 0; at < rival_count; at++)
        costs[at] += seam_cost(canvas, around, rivals[at]);
    for (int side = 0; side < around->count; side++) {
        rivals[rival_count] = canvas->own[around->cells[side]];
        costs[rival_count] = 0;
        rival_count += !(rivals[rival_count] & canvas->own[cell]) &&
                       count_bits(rivals[rival_count]) == count_bits(canvas->own[cell]);
    }
    sets[0] = canvas->own[cell];
    int count = 1;
    for (int turn = 0; turn < rival_count && count < most; turn++) {
        int best = cheapest(costs, rival_count);
        costs[best] = ENDLESS_COST;
        int known = 0;
        for (sets[count] = rivals[best]; sets[known] != sets[count];)
            known++;
        count += known == count;
    }
    return count;
}

// Returns whether the cell's colours have changed.
static bool improve_cell(Eye *eye, Trial *trial, Samples samples, int cell, const Surroundings *around)
{
    Canvas *canvas = eye->canvas;
    Rect area = canvas_cell(canvas, cell);
    uint16_t sets[MOST_SETS];
    int count = list_sets(canvas, samples, cell, around,
                          canvas->effort == EFFORT_MAX ? 3 * FLOAT_LANES : FLOAT_LANES, sets);
    float least = ENDLESS_COST;
    uint16_t best = sets[0];
    int inks[MAX_CELL_PIXELS] = {0};
    for (int first = 0; first < count; first += FLOAT_LANES) {
        set_up(trial, area, sets + first, count - first);
        Floats costs = dither_again(trial);
        for (int lane = 0; lane < FLOAT_LANES; lane++)
            costs[lane] +=
                first + lane < count ? seam_cost(canvas, around, sets[first + lane]) : ENDLESS_COST;
        int lane = floats_least_lane(costs);
        if (costs[lane] >= least)
            continue;
        least = costs[lane];
        best = sets[first + lane];
        for (int number = 0; number < trial->count; number++)
            inks[number] = trial->inks[lane][MAX(trial->pixels[number].slot[lane], 0)];
    }
    for (const TrialPixel *pixel = trial->pixels; pixel < trial->pixels + trial->count; pixel++) {
        int ink = inks[pixel - trial->pixels];
        if (is_in_cell(canvas, pixel) && canvas->shown[canvas_at(canvas, pixel->x, pixel->y)] != 1 << ink)
            eye_show(eye, pixel->x, pixel->y, ink);
    }
    canvas_allow(canvas, area, canvas_shared_bits(canvas) | best);
    canvas->own[cell] = best;
    return best != sets[0];
}

void search_cells(Eye *eye, const PartSamples *cells, bool *is_settled)
{
    const Canvas *canvas = eye->canvas;
    int width = canvas->cell_width;
    Trial trial = {eye, canvas->rules->shared_colours + canvas->rules->own_colours,
                   width * canvas->rules->cell_height};
    for (int pair = 0; pair < trial.count * trial.count; pair++) {
        int from = pair / trial.count;
        int to = pair % trial.count;
        for (int channel = 0; channel < CHANNELS; channel++)
            trial.weights[from][channel][to] =
                eye_weight(eye, channel, to % width - from % width, to / width - from / width);
    }
    for (int cell = 0; cell < canvas->columns * canvas->rows; cell++) {
        if (is_settled[cell])
            continue;
        Surroundings around = survey(canvas, cell);
        is_settled[cell] = !improve_cell(eye, &trial, samples_of(cells, cell), cell, &around);
        for (int side = 0; side < around.count; side++)
            is_settled[around.cells[side]] &= is_settled[cell];
    }
}
