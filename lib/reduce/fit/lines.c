// Colours that change from line to line. With the other inks fixed, the best course for one ink is a shortest
// path down the picture, which pays for each line's error and for each change. The inks take turns at that,
// and each run of one colour is then nudged to the best colour near it.
//
// A change is seen as a band where the ink is in use above and below, so it pays for that too: an ink drifts
// in small steps, and leaps only where it is idle.
#include "lib/reduce/fit/choose.h"

enum {
    CHANGE_COST = 6, // for each pixel of the line
    BAND_WEIGHT = 2,
    LEAP = 1500 // the squared distance at which a change shows half as much as any can
};

typedef struct {
    Canvas *canvas;
    PartSamples lines;
    Candidates spread;
    int count; // of inks
    // The ink that is being chosen, and the lines of the run that is being nudged
    int ink, top, end;
} LineSearch;

static void judge_line(const LineSearch *search, int y, const Candidates *candidates, float *costs)
{
    int kept[MAX_INKS];
    memcpy(kept, search->canvas->lines[y].entries, sizeof kept);
    kept[search->ink] = kept[search->count - 1];
    mixing_add_costs(search->canvas, samples_of(&search->lines, y), kept, search->count - 1, candidates,
                     costs);
}

static void judge_run(const void *context, const Candidates *candidates, float *costs)
{
    const LineSearch *search = context;
    for (int y = search->top; y < search->end; y++)
        judge_line(search, y, candidates, costs);
}

static bool may_change(const LineSearch *search, int y)
{
    const ColourRules *rules = search->canvas->rules;
    const InkSet *lines = search->canvas->lines;
    for (int other = 0; y && other < search->count; other++)
        if (other != search->ink && lines[y].entries[other] != lines[y - 1].entries[other])
            return false;
    return y && search->ink >= search->count - rules->changing_colours;
}

// A step of the path. `above` and `below` are the two lines' costs with each candidate. If a change shows,
// one of the lines would fare differently with the other's colour.
static void extend_paths(const LineSearch *search, const Candidates *candidates, const float *above,
                         const float *below, float *totals, uint8_t *came_from)
{
    float fee = (float)CHANGE_COST * (float)search->canvas->width;
    float idle[2] = {0};
    for (int at = 0; at < candidates->count; at++) {
        idle[0] = MAX(idle[0], above[at]);
        idle[1] = MAX(idle[1], below[at]);
    }
    float before[MAX_CANDIDATES];
    memcpy(before, totals, sizeof before);
    for (int first = 0; first < candidates->count; first += FLOAT_LANES) {
        Floats best = floats_load(before + first);
        Ints source = (Ints){0, 1, 2, 3, 4, 5, 6, 7} + first;
        Floats lab[CHANNELS];
        for (int channel = 0; channel < CHANNELS; channel++)
            lab[channel] = floats_load(candidates->lab[channel] + first);
        for (int from = 0; from < candidates->count; from++) {
            Floats old[CHANNELS];
            for (int channel = 0; channel < CHANNELS; channel++)
                old[channel] = floats_of(candidates->lab[channel][from]);
            Floats distance = lanes_distance(lab, old);
            Floats in_use = (idle[1] - below[from]) + (idle[0] - floats_load(above + first));
            Floats total =
                before[from] + fee + (float)BAND_WEIGHT * in_use * distance / (distance + (float)LEAP);
            source = ints_pick(floats_below(total, best), ints_of(from), source);
            best = floats_min(total, best);
        }
        floats_store(totals + first, best);
        for (int lane = 0; lane < FLOAT_LANES; lane++)
            came_from[first + lane] = (uint8_t)source[lane];
    }
}

// Returns the cost of the path.
static float find_course(LineSearch *search)
{
    Canvas *canvas = search->canvas;
    Candidates candidates = {0};
    for (int y = 0; y < canvas->height; y++)
        candidates_add(&candidates, canvas, canvas->lines[y].entries[search->ink]);
    for (int at = 0; at < search->spread.count; at++)
        candidates_add(&candidates, canvas, search->spread.entries[at]);
    g_autofree uint8_t *came_from = g_malloc0_n((size_t)canvas->height, MAX_CANDIDATES);
    float totals[MAX_CANDIDATES] = {0};
    float costs[2][MAX_CANDIDATES] = {0};
    for (int y = 0; y < canvas->height; y++) {
        float *below = memset(costs[y % 2], 0, sizeof *costs);
        judge_line(search, y, &candidates, below);
        for (int at = 0; at < candidates.count; at++)
            came_from[y * MAX_CANDIDATES + at] = (uint8_t)at;
        if (may_change(search, y))
            extend_paths(search, &candidates, costs[!(y % 2)], below, totals, came_from + y * MAX_CANDIDATES);
        for (int at = 0; at < candidates.count; at++)
            totals[at] += below[at];
    }
    int last = cheapest(totals, candidates.count);
    for (int y = canvas->height - 1, at = last; y >= 0; at = came_from[y-- * MAX_CANDIDATES + at])
        canvas->lines[y].entries[search->ink] = candidates.entries[at];
    return totals[last];
}

static void nudge_runs(LineSearch *search)
{
    InkSet *lines = search->canvas->lines;
    for (search->top = 0; search->top < search->canvas->height; search->top = search->end) {
        int entry = lines[search->top].entries[search->ink];
        for (search->end = search->top;
             search->end < search->canvas->height && lines[search->end].entries[search->ink] == entry;)
            search->end++;
        entry = improve_entry(search->canvas, entry, judge_run, search);
        for (int y = search->top; y < search->end; y++)
            lines[y].entries[search->ink] = entry;
    }
}

// The last path is a measure of the whole, though it leaves out what the other inks' changes cost.
static float take_turns(LineSearch *search, int rounds)
{
    float cost = 0;
    for (int round = 0; round < rounds; round++) {
        for (search->ink = search->count - 1; search->ink >= search->canvas->rules->given_count;
             search->ink--) {
            cost = find_course(search);
            nudge_runs(search);
        }
    }
    return cost;
}

void choose_for_lines(Canvas *canvas)
{
    const ColourRules *rules = canvas->rules;
    g_auto(PartSamples) lines = samples_gather(canvas, canvas->width, 1);
    LineSearch search = {canvas, lines, .count = rules->shared_colours + rules->own_colours};
    candidates_for_picture(canvas, (Samples){samples_of(&lines, 0).first, (int)lines.all->len},
                           &search.spread);

    // Which of the picture's colours are to stay fixed is a guess, so each turn of the wheel is tried.
    const InkSet start = canvas->lines[0];
    int free_inks = search.count - rules->given_count;
    int turns = free_inks > rules->changing_colours ? free_inks : 1;
    size_t bytes = (size_t)canvas->height * sizeof start;
    g_autofree InkSet *best = g_memdup2(canvas->lines, bytes);
    float least = ENDLESS_COST;
    for (int turn = 0; turn < turns; turn++) {
        for (int y = 0; y < canvas->height; y++)
            for (int at = 0; at < free_inks; at++)
                canvas->lines[y].entries[rules->given_count + at] =
                    start.entries[rules->given_count + (at + turn) % free_inks];
        float cost = take_turns(&search, 1);
        if (cost < least)
            memcpy(best, canvas->lines, bytes);
        least = MIN(least, cost);
    }
    memcpy(canvas->lines, best, bytes);
    take_turns(&search, 1 + 2 * (int)canvas->effort);
}
