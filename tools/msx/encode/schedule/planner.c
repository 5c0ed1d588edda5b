// Each PAT is a cache. An upload brings the missing pattern that is needed soonest, and replaces the one in
// that PAT that is needed last (Belady's rule). Uploading whenever that is possible keeps the peak low.
// Uploading late gives the fewest uploads, since a pattern that waits for its frame takes a slot from one
// that will be needed again. So the planner keeps just the lead, in waiting patterns, that the busy frames
// ahead call for.
#include "tools/msx/encode/schedule/planner.h"

#include "tools/msx/encode/schedule/queues.h"
#include "tools/msx/encode/schedule/timing.h"
#include "tools/msx/format.h"

#include <string.h>

enum {
    NEVER = INT_MAX,
    NO_SLOT = 0xff,
    LEAST_TIME_WEIGHT = 16,
    MOST_EXTRA_WEIGHT = 512,
    SOON = 150, // frames
    MAX_PASSES = 24
};

typedef struct {
    int access, end;            // the first access whose pattern is missing
    int due;                    // its frame, or NEVER
    int victim;                 // the slot that it would replace
    int time_weight;            // multiplies the time left: the sooner the victim is wanted again, the more
    int review_at;              // the next frame on which there may be a better victim
    int shown_until[PAT_SLOTS]; // the last frame that has been promised the slot's pattern
    int next_access[PAT_SLOTS]; // that will want it after that, or NEVER
} PatCache;

typedef struct {
    const UploadSchedule *schedule;
    int frames, pats, slots, accesses;
    int ready_early, kept_after; // frames for which a pattern stays in its slot, before and after a use
    Queues *queues;
    int *repeats; // for each access, the next with the same pattern in the same PAT, or NEVER

    // One pass
    PatCache caches[MAX_PATS];
    uint8_t *access_slots;
    GArray *uploads;
    int *due;  // for each frame, how many uploads it is the first to show
    int *late; // how many of those did not fit under the peak
    int waiting, total;
} UploadPlanner;

static UploadPlanner *planner_new(const Demand *demand, const SpriteSetup *setup,
                                  const UploadSchedule *schedule)
{
    size_t accesses = demand->needs->len;
    UploadPlanner *planner = g_new(UploadPlanner, 1);
    *planner = (UploadPlanner){
        schedule, demand->frames, setup_pat_count(setup), setup_slots(setup), (int)accesses,
        // The uploads between frames f and f + 1 may be made while any frame is on
        // show from which one move crosses there.
        setup->is_reversible ? MOST_STEPS : 0, setup->is_reversible ? MOST_STEPS - 1 : 0,
        queues_new(demand, schedule->pats), g_new(int, accesses),
        .access_slots = g_new(uint8_t, accesses + 1), .uploads = g_array_new(FALSE, FALSE, sizeof(Upload)),
        .due = g_new(int, (size_t)demand->frames), .late = g_new(int, (size_t)demand->frames)};
    g_autofree int *later = g_new0(int, (size_t)demand->patterns->count);
    const int *first = planner->queues->first;
    for (int pat = planner->pats - 1; pat >= 0; pat--) {
        for (int access = first[pat + 1] - 1; access >= first[pat]; access--) {
            int *repeat = &later[schedule_need(schedule, planner->queues->accesses[access].need)->pattern];
            planner->repeats[access] = *repeat > access && *repeat < first[pat + 1] ? *repeat : NEVER;
            *repeat = access;
        }
    }
    return planner;
}

static void planner_free(UploadPlanner *planner)
{
    g_free(planner->queues);
    g_free(planner->repeats);
    g_free(planner->access_slots);
    g_array_unref(planner->uploads);
    g_free(planner->due);
    g_free(planner->late);
    g_free(planner);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UploadPlanner, planner_free)

static int due_frame(const UploadPlanner *planner, int access)
{
    return planner->queues->accesses[access].frame - planner->ready_early;
}

static void pass_hits(UploadPlanner *planner, PatCache *cache)
{
    const Access *accesses = planner->queues->accesses;
    for (; cache->access < cache->end && planner->access_slots[cache->access] != NO_SLOT; cache->access++) {
        uint8_t slot = planner->access_slots[cache->access];
        cache->shown_until[slot] = accesses[cache->access].frame + planner->kept_after;
        cache->next_access[slot] = planner->repeats[cache->access];
        if (cache->next_access[slot] != NEVER)
            planner->access_slots[cache->next_access[slot]] = slot;
    }
    cache->due = cache->access < cache->end ? due_frame(planner, cache->access) : NEVER;
}

// Finds the slot to replace during `frame`. It is NO_SLOT if all are needed before the missing pattern is.
static void find_victim(const UploadPlanner *planner, PatCache *cache, int frame)
{
    int latest = -1;
    cache->victim = NO_SLOT;
    cache->review_at = NEVER;
    for (int slot = 0; slot < planner->slots && latest != NEVER; slot++) {
        if (cache->shown_until[slot] >= frame) {
            cache->review_at = MIN(cache->review_at, cache->shown_until[slot] + 1);
        } else if (cache->next_access[slot] > latest) {
            latest = cache->next_access[slot];
            cache->victim = slot;
        }
    }
    int missed_at = latest == NEVER ? NEVER : latest < 0 ? 0 : due_frame(planner, latest);
    if (missed_at <= cache->due)
        cache->victim = NO_SLOT;
    cache->time_weight = LEAST_TIME_WEIGHT;
    if (missed_at != NEVER)
        cache->time_weight += MOST_EXTRA_WEIGHT * SOON / (SOON + MAX(missed_at - cache->due, 0));
    if (latest == NEVER)
        cache->review_at = NEVER;
}

static void upload_to(UploadPlanner *planner, PatCache *cache, int frame)
{
    int slot = cache->victim;
    if (cache->next_access[slot] != NEVER)
        planner->access_slots[cache->next_access[slot]] = NO_SLOT;
    int need = planner->queues->accesses[cache->access].need;
    Upload upload = {frame,
                     need,
                     schedule_need(planner->schedule, need)->pattern,
                     (uint8_t)(cache - planner->caches),
                     (uint8_t)slot,
                     MAX(cache->shown_until[slot] + 1, 0),
                     cache->due - 1};
    g_array_append_val(planner->uploads, upload);
    if (frame != BEFORE_START) {
        planner->due[cache->due]++;
        planner->waiting++;
        planner->total++;
    }
    planner->access_slots[cache->access] = (uint8_t)slot;
    pass_hits(planner, cache);
    find_victim(planner, cache, frame);
}

static void fill_caches(UploadPlanner *planner)
{
    memset(planner->access_slots, NO_SLOT, (size_t)planner->accesses);
    memset(planner->due, 0, (size_t)planner->frames * sizeof(int));
    memset(planner->late, 0, (size_t)planner->frames * sizeof(int));
    g_array_set_size(planner->uploads, 0);
    planner->waiting = planner->total = 0;
    for (int pat = 0; pat < planner->pats; pat++) {
        PatCache *cache = &planner->caches[pat];
        *cache = (PatCache){planner->queues->first[pat], planner->queues->first[pat + 1]};
        for (int slot = 0; slot < planner->slots; slot++) {
            cache->shown_until[slot] = BEFORE_START - 1;
            cache->next_access[slot] = NEVER;
        }
        pass_hits(planner, cache);
        find_victim(planner, cache, BEFORE_START);
        while (cache->victim != NO_SLOT)
            upload_to(planner, cache, BEFORE_START);
    }
}

// A PAT that would lose a pattern it soon needs again lets the others go first, while it has time.
static PatCache *most_urgent(UploadPlanner *planner, int frame)
{
    PatCache *urgent = NULL;
    int soonest = NEVER;
    for (PatCache *cache = planner->caches; cache < planner->caches + planner->pats; cache++) {
        if (cache->review_at <= frame)
            find_victim(planner, cache, frame);
        if (cache->victim == NO_SLOT && cache->due > frame + 1)
            continue;
        int time_left = (cache->due - frame - 1) * cache->time_weight;
        if (time_left < soonest) {
            soonest = time_left;
            urgent = cache;
        }
    }
    return urgent;
}

// `leads` says how many patterns should be waiting after each frame; NULL means as many as can be. Returns
// how many uploads did not fit under the peak, or NEVER if some frame cannot be served at all.
static int run_pass(UploadPlanner *planner, int peak, const int *leads)
{
    fill_caches(planner);
    int late = 0;
    for (int frame = 0; frame < planner->frames; frame++) {
        planner->waiting -= planner->due[frame];
        int made = 0;
        for (PatCache *cache; (cache = most_urgent(planner, frame));) {
            bool is_due = cache->due <= frame + 1;
            if (!is_due && (made >= peak || (leads && planner->waiting >= leads[frame])))
                break;
            if (cache->due <= frame || cache->victim == NO_SLOT)
                return NEVER;
            upload_to(planner, cache, frame);
            late += ++made > peak;
        }
    }
    return late ? retime_uploads(planner->uploads, planner->frames, peak, planner->late) : 0;
}

static void keep_pass(const UploadPlanner *planner, int peak, UploadSchedule *schedule)
{
    for (int access = 0; access < planner->accesses; access++)
        schedule->slots[planner->queues->accesses[access].need] = planner->access_slots[access];
    g_array_append_vals(g_array_set_size(schedule->uploads, 0), planner->uploads->data,
                        planner->uploads->len);
    schedule->peak = peak;
    schedule->total = planner->total;
}

bool plan_lowest_peak(const Demand *demand, const SpriteSetup *setup, int least, int most,
                      UploadSchedule *schedule)
{
    g_autoptr(UploadPlanner) planner = planner_new(demand, setup, schedule);
    if (run_pass(planner, most, NULL) != 0)
        return false;
    keep_pass(planner, most, schedule);
    for (int peak = least; peak < schedule->peak; peak++)
        if (run_pass(planner, peak, NULL) == 0)
            keep_pass(planner, peak, schedule);
    return true;
}

void plan_fewest_uploads(const Demand *demand, const SpriteSetup *setup, int to_beat,
                         UploadSchedule *schedule)
{
    g_autoptr(UploadPlanner) planner = planner_new(demand, setup, schedule);
    int peak = schedule->peak;
    g_autofree int *leads = g_new0(int, (size_t)demand->frames);
    g_autofree int *margins = g_new0(int, (size_t)demand->frames);
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        int late = run_pass(planner, peak, leads);
        if (late == 0 && planner->total < schedule->total)
            keep_pass(planner, peak, schedule);
        if (late == 0 || late == NEVER || planner->total >= to_beat) // later passes only add uploads
            return;
        // What this pass found due is a forecast for the next. Where it was late, the margin grows.
        int lead = 0;
        for (int frame = demand->frames - 1; frame > 0; frame--) {
            if (pass > 0 && planner->late[frame])
                margins[frame] =
                    MIN(margins[frame] * 3 / 2 + planner->late[frame] * 2 * pass, MAX_PATS * PAT_SLOTS);
            lead = MAX(lead - peak, 0) + planner->due[frame] + margins[frame];
            leads[frame - 1] = MAX(leads[frame - 1], lead);
        }
    }
}
