#include "tools/msx/encode/schedule/search.h"

#include "tools/msx/encode/schedule/pat_choice.h"
#include "tools/msx/encode/schedule/planner.h"

enum {
    USUAL_FRAMES = 4096 // a longer level needs more passes to plan, and gets down to half the search instead
};

static const PatSearch searches[][7] = {
    [EFFORT_FAST] = {{8, 35, 0, 200}},
    [EFFORT_NORMAL] = {{40, 35, 2, 200}},
    [EFFORT_MAX] = {{40, 35, 2, 200},
                    {400, 25, 6, 300},
                    {400, 45, 6, 150},
                    {400, 45, 6, 30},
                    {400, 55, 6, 200, .starts_by_rotation = true}},
};
// For a level whose patterns nearly fit the PATs from the start.
static const PatSearch even_filling = {100, 60, 2, 20};
// The last resort. On long levels it is left out if the annealing has succeeded.
static const PatSearch plain_rotation = {.starts_by_rotation = true};

static int share_of_search(const Demand *demand, int work)
{
    return work * (demand->frames + MIN(demand->frames, USUAL_FRAMES)) / (2 * demand->frames);
}

// Returns the better of `best`, which may be NULL, and what the search finds. Frees the other.
static UploadSchedule *try_search(const Demand *demand, const SpriteSetup *setup, PatSearch annealing,
                                  int bound, UploadSchedule *best)
{
    g_autoptr(UploadSchedule) schedule = schedule_new(demand);
    if (!annealing.starts_by_rotation && pool_count(setup) == 1)
        start_by_drift(demand, setup, schedule->pats);
    else
        start_by_rotation(demand, setup, schedule->pats);
    annealing.sweeps = share_of_search(demand, annealing.sweeps);
    annealing.substitute_rounds = share_of_search(demand, annealing.substitute_rounds);
    choose_pats(demand, setup, annealing, schedule);
    if (!plan_lowest_peak(demand, setup, bound, best ? best->peak : SAT_ENTRIES, schedule))
        return best;
    int to_beat = best && best->peak == schedule->peak ? best->total : INT_MAX;
    plan_fewest_uploads(demand, setup, to_beat, schedule);
    if (schedule->total >= to_beat)
        return best;
    g_clear_pointer(&best, schedule_free);
    return g_steal_pointer(&schedule);
}

UploadSchedule *schedule_find(const Demand *demand, const SpriteSetup *setup, Effort effort, GError **error)
{
    int bound = peak_lower_bound(demand, setup);
    UploadSchedule *best = NULL;
    for (const PatSearch *search = searches[effort]; !setup->rotates && search->sweeps; search++)
        best = try_search(demand, setup, *search, bound, best);
    if (best && best->peak == 1 && bound == 0 &&
        best->total < setup_pat_count(setup) * setup_slots(setup) / 4)
        best = try_search(demand, setup, even_filling, bound, best);
    if (!best || effort == EFFORT_MAX || demand->frames <= 2 * USUAL_FRAMES)
        best = try_search(demand, setup, plain_rotation, bound, best);
    if (!best)
        return fail_null(error,
                         "%d PATs with %d slots for parallax cannot hold a frame's patterns while the next "
                         "frame's are uploaded%s; allow more PATs, or fewer --gameplay-patterns",
                         setup_pat_count(setup), setup_slots(setup),
                         setup->is_reversible ? ", two frames either way" : "");
    best->bound = bound;
    return best;
}
