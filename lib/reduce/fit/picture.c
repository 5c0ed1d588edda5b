// The colours of a whole picture: each is added where it helps most, and then replaced in turn by the best
// there is beside the others.
#include "lib/reduce/fit/choose.h"

enum {
    SPREAD_CANDIDATES = 48,
    ROUNDS = 4,
    NEIGHBOUR_LEVELS = 37 // one step of a three-bit channel, or two of four bits
};

static int nearest_entry(const Canvas *canvas, const float *lab)
{
    int nearest = 0;
    float least = ENDLESS_COST;
    for (int entry = 0; entry < canvas->rules->palette_size; entry++) {
        float distance = lab_distance(lab, canvas->palette[entry].lab);
        nearest = distance < least ? entry : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

// Each candidate is at the sample that those before it serve worst.
void candidates_for_picture(const Canvas *canvas, Samples samples, Candidates *candidates)
{
    bool is_small = canvas->rules->palette_size <= MAX_CANDIDATES;
    for (int entry = 0; entry < (is_small ? canvas->rules->palette_size : !samples.count); entry++)
        candidates_add(candidates, canvas, entry);
    g_autofree float *served = g_new(float, (size_t)samples.count + 1); // negative, so the worst is cheapest
    for (int at = 0; at < samples.count; at++)
        served[at] = -1e6F * samples.first[at].pixels;
    for (int turn = 0; !is_small && turn < MIN(SPREAD_CANDIDATES, samples.count); turn++) {
        const float *lab = samples.first[cheapest(served, samples.count)].lab;
        candidates_add(candidates, canvas, nearest_entry(canvas, lab));
        for (int at = 0; at < samples.count; at++)
            served[at] =
                MAX(served[at], -lab_distance(lab, samples.first[at].lab) * samples.first[at].pixels);
    }
}

int improve_entry(const Canvas *canvas, int entry, CandidateJudge *judge, const void *context)
{
    const ColourRules *rules = canvas->rules;
    for (int last = -1; entry != last && rules->palette_size > MAX_CANDIDATES;) {
        Candidates near = {0};
        candidates_add(&near, canvas, last = entry);
        for (int other = 0; other < rules->palette_size; other++)
            if (colour_levels_apart(rules->palette[entry], rules->palette[other]) <= NEIGHBOUR_LEVELS)
                candidates_add(&near, canvas, other);
        float costs[MAX_CANDIDATES] = {0};
        judge(context, &near, costs);
        entry = near.entries[cheapest(costs, near.count)];
    }
    return entry;
}

typedef struct {
    const Canvas *canvas;
    Samples samples;
    int kept[MAX_INKS];
    int kept_count;
} Vacancy;

static void judge_for_picture(const void *context, const Candidates *candidates, float *costs)
{
    const Vacancy *vacancy = context;
    const ColourRules *rules = vacancy->canvas->rules;
    mixing_add_costs(vacancy->canvas, vacancy->samples, vacancy->kept, vacancy->kept_count, candidates,
                     costs);
    for (int at = 0; at < candidates->count; at++)
        if (!rules_may_share(rules, candidates->entries[at]))
            costs[at] = ENDLESS_COST;
}

void choose_for_picture(Canvas *canvas)
{
    const ColourRules *rules = canvas->rules;
    int count = rules->shared_colours + rules->own_colours;
    g_auto(PartSamples) whole = samples_gather(canvas, canvas->width, canvas->height);
    Candidates spread = {0};
    candidates_for_picture(canvas, samples_of(&whole, 0), &spread);
    InkSet inks = {0};
    memcpy(inks.entries, rules->given, sizeof inks.entries);
    for (int round = 0; round < ROUNDS; round++) {
        for (int ink = rules->given_count; ink < count; ink++) {
            Vacancy vacancy = {canvas, samples_of(&whole, 0)};
            for (int other = 0; other < (round ? count : ink); other++)
                if (other != ink)
                    vacancy.kept[vacancy.kept_count++] = inks.entries[other];
            Candidates candidates = spread;
            if (round)
                candidates_add(&candidates, canvas, inks.entries[ink]);
            float costs[MAX_CANDIDATES] = {0};
            judge_for_picture(&vacancy, &candidates, costs);
            inks.entries[ink] = improve_entry(canvas, candidates.entries[cheapest(costs, candidates.count)],
                                              judge_for_picture, &vacancy);
        }
    }
    for (int y = 0; y < canvas->height; y++)
        canvas->lines[y] = inks;
    canvas_allow(canvas, (Rect){0, 0, canvas->width, canvas->height}, (1 << count) - 1);
}
