#include "tools/msx/schedule/schedule.h"

#include "tools/msx/schedule/pat_choice.h"
#include "tools/msx/schedule/planner.h"

// The searches of each effort. All end with the plain rotation, so a free choice never does worse than that.
static const Annealing searches[][5] = {
    [EFFORT_FAST] = {{8, 40, 0}},
    [EFFORT_NORMAL] = {{40, 45, 2}},
    [EFFORT_MAX] = {{40, 45, 2}, {400, 25, 6}, {400, 50, 6}, {800, 80, 6}},
};

// Each half goes through its share of the view's pool in turn.
static int rotation_pat(const Setup *setup, int view)
{
    int pool = pool_of_view(setup, view);
    int step = pool_count(setup);
    int size = (setup_pat_count(setup) - pool + step - 1) / step;
    int upper = MAX(size * setup->pats[UPPER] / setup_pat_count(setup), 1);
    int turn = view / HALVES / step;
    bool is_apart = view % HALVES == LOWER && size > upper;
    return pool + step * (is_apart ? upper + turn % (size - upper) : turn % upper);
}

static Schedule *schedule_new(const Demand *demand, const Setup *setup)
{
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){g_new(uint8_t, (size_t)(HALVES * demand->frames)), g_array_copy(demand->needs),
                           g_new(uint8_t, demand->needs->len), g_array_new(FALSE, FALSE, sizeof(Upload))};
    for (int view = 0; view < HALVES * demand->frames; view++)
        schedule->pats[view] = (uint8_t)rotation_pat(setup, view);
    return schedule;
}

void schedule_free(Schedule *schedule)
{
    g_free(schedule->pats);
    g_array_unref(schedule->needs);
    g_free(schedule->slots);
    g_array_unref(schedule->uploads);
    g_free(schedule);
}

// Returns the better of `best`, which may be NULL, and what the search finds. Frees the other.
static Schedule *try_search(const Demand *demand, const Setup *setup, Annealing annealing, int bound,
                            Schedule *best)
{
    g_autoptr(Schedule) schedule = schedule_new(demand, setup);
    choose_pats(demand, setup, annealing, schedule);
    if (!plan_lowest_peak(demand, setup, bound, best ? best->peak : SAT_ENTRIES, schedule))
        return best;
    plan_fewest_uploads(demand, setup, schedule);
    if (best && best->peak == schedule->peak && best->total <= schedule->total)
        return best;
    g_clear_pointer(&best, schedule_free);
    return g_steal_pointer(&schedule);
}

Schedule *schedule_find(const Demand *demand, const Setup *setup, Effort effort, GError **error)
{
    int bound = peak_lower_bound(demand, setup);
    Schedule *best = NULL;
    for (const Annealing *search = searches[effort]; !setup->rotates && search->sweeps; search++)
        best = try_search(demand, setup, *search, bound, best);
    best = try_search(demand, setup, (Annealing){0}, bound, best);
    if (!best)
        return fail_null(error,
                         "%d PATs with %d slots for parallax cannot hold a frame's patterns while the next "
                         "frame's are uploaded; allow more PATs, or fewer --gameplay-patterns",
                         setup_pat_count(setup), setup_slots(setup));
    best->bound = bound;
    return best;
}
