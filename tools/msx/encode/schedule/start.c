// First choices of PAT, which the annealing goes on from.
#include "tools/msx/encode/schedule/pat_choice.h"

// Each half goes through its share of the view's pool in turn.
static int rotation_pat(const SpriteSetup *setup, int view)
{
    int pool = pool_of_view(setup, view);
    int step = pool_count(setup);
    int size = (setup_pat_count(setup) - pool + step - 1) / step;
    int upper = MAX(size * setup->pats[UPPER] / setup_pat_count(setup), 1);
    int turn = view / HALVES / step;
    bool is_apart = view % HALVES == LOWER && size > upper;
    return pool + step * (is_apart ? upper + turn % (size - upper) : turn % upper);
}

void start_by_rotation(const Demand *demand, const SpriteSetup *setup, uint8_t *pats)
{
    for (int view = 0; view < HALVES * demand->frames; view++)
        pats[view] = (uint8_t)rotation_pat(setup, view);
}

static int drift_since(const Demand *demand, int view, int earlier)
{
    return demand->drifts[view] - demand->drifts[earlier];
}

// The longest that every drift is a multiple of.
static int common_step(const Demand *demand, int half)
{
    int step = 0;
    for (int view = half; view < HALVES * demand->frames; view += HALVES) {
        for (int other = ABS(drift_since(demand, view, half)); other;) {
            int remainder = step % other;
            step = other;
            other = remainder;
        }
    }
    return MAX(step, 1);
}

// The number of steps, from `least` on, at whose multiples sprites most often show a pattern again. It is
// measured, because the art need not keep to the map's grid.
static int find_period(const Demand *demand, int half, int step, int least)
{
    int votes[2 * MAX_PATS] = {0};
    g_autofree int *last_views = g_new0(int, (size_t)demand->patterns->count); // plus 1
    g_autofree uint16_t *last_sprites = g_new0(uint16_t, (size_t)demand->patterns->count);
    for (int view = half; view < HALVES * demand->frames; view += HALVES) {
        for (int at = demand->first[view]; at < demand->first[view + 1]; at++) {
            const Need *need = demand_need(demand, at);
            if (last_views[need->pattern] && last_sprites[need->pattern] == need->sprite) {
                int steps = ABS(drift_since(demand, view, last_views[need->pattern] - 1)) / step;
                for (int period = least; period <= MIN(steps, 3 * least); period++)
                    votes[period] += steps % period == 0;
            }
            last_views[need->pattern] = view + 1;
            last_sprites[need->pattern] = need->sprite;
        }
    }
    int best = least;
    for (int period = least; period <= 3 * least; period++)
        best = votes[period] > votes[best] ? period : best;
    return best;
}

void start_by_drift(const Demand *demand, const SpriteSetup *setup, uint8_t *pats)
{
    int count = setup_pat_count(setup);
    int first = 0;
    for (int half = 0; half < HALVES; half++) {
        int step = common_step(demand, half);
        int period = find_period(demand, half, step, count / HALVES);
        for (int view = half; view < HALVES * demand->frames; view += HALVES) {
            int phase = (drift_since(demand, view, half) / step % period + period) % period;
            pats[view] = (uint8_t)((first + phase) % count);
        }
        first += period;
    }
}
