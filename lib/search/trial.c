// An edit changes the cost in three kinds of place: where it is, where later bytes copied the old bytes, and
// where later bytes could copy the new ones. Each gets a window. Nearly all trials fail, so a running guess
// at the total ends one as soon as it looks hopeless, and nothing but the bytes is touched until it has
// passed.
#include "lib/search/trial.h"

#include <glib.h>

enum {
    CLUSTER_GAP = 24, // bytes between edits that are priced apart
    LEAD_IN = 3,      // bytes of a window before its first spot
    LEAD_OUT = 4,     // and after its last
    LONGEST_LEAD = 18,
    MOST_LATER_COPIES = 32,
    PIECE_SIZE = 8 // a cell's bitmap, whose cost hardly depends on its neighbours' edits
};

// The guesses lean to hope: wasting a trial costs less than missing a good one.
enum {
    BROKEN_COPY_BITS = 1,
    NEW_REPEAT_BITS = -2,
    UNTRIED_BITS = -5,
    DOUBT_BITS = 11 // how far the guess must be past the limit before a trial is given up
};

// Edits that lie close together.
typedef struct {
    const Edit *edits;
    int count;
    int start, end;
    int expected; // bits: first a guess, and then, window by window, the real change
    uint32_t key;
} Cluster;

// A window has room to work on each side, and takes in whole matches unless they are long.
static inline int window_start_for(const Parse *parse, int place)
{
    int start = MAX(place - LEAD_IN, 0);
    const Token *token = &parse->tokens[start];
    return token->kind != TOKEN_LITERALS && start - token->start <= LONGEST_LEAD ? token->start : start;
}

static inline int window_end_for(const Parse *parse, int place)
{
    int end = MIN(place + LEAD_OUT, parse->size);
    const Token *token = &parse->tokens[end];
    if (token->kind == TOKEN_LITERALS || (token->kind == TOKEN_MATCH && token->start == end))
        return end;
    return token->end - end <= LONGEST_LEAD ? token->end : end;
}

static inline int steps_for(const Window *window)
{
    return (window->end - window->start + WINDOW_CHUNK - 1) / WINDOW_CHUNK * WINDOW_CHUNK;
}

// One spot serves all the broken bytes of a match.
static inline bool widen_spot(Spot *spots, const Spot *end, const Token *token, int place)
{
    for (Spot *spot = spots; spot < end; spot++) {
        if (!spot->offset && spot->start >= token->start && spot->start <= place) {
            spot->end = MAX(spot->end, place + 1);
            return true;
        }
    }
    return false;
}

// Adds a spot for each later byte that copied an edited byte, or that a repeat could now copy.
static bool add_readers(Workbench *bench, const Cluster *cluster)
{
    const Parse *parse = bench->parse;
    Spot *first = bench->spots + bench->spot_count;
    for (const Edit *edit = cluster->edits; edit < cluster->edits + cluster->count; edit++) {
        int source = edit->place;
        for (int place = parse->readers[source].first; place != NO_READER;
             place = parse->readers[place].next) {
            bool copies = parse->copy[place] != 0;
            bool equal = parse->data[place] == parse->data[source];
            if (copies == equal || place < cluster->end || (equal && !parse->model->repeat_bits))
                continue;
            if (copies && widen_spot(first, bench->spots + bench->spot_count, &parse->tokens[place], place))
                continue;
            if (bench->spot_count == MAX_SPOTS)
                return false;
            bench->spots[bench->spot_count++] = (Spot){place, place + 1, copies ? 0 : place - source,
                                                       copies ? BROKEN_COPY_BITS : NEW_REPEAT_BITS};
        }
    }
    return true;
}

static void sort_spots(Spot *spots, int count)
{
    for (int next = 1; next < count; next++) {
        Spot spot = spots[next];
        int at = next;
        for (; at > 0 && spots[at - 1].start > spot.start; at--)
            spots[at] = spots[at - 1];
        spots[at] = spot;
    }
}

// Finds every place that a cluster affects, and lays windows over them. False if there is no room.
static bool plan_windows(Workbench *bench, Cluster *cluster)
{
    const Parse *parse = bench->parse;
    int first_spot = bench->spot_count;
    if (first_spot == MAX_SPOTS)
        return false;
    bench->spots[bench->spot_count++] = (Spot){cluster->start, cluster->end, 0, 0};
    if (!add_readers(bench, cluster))
        return false;
    bench->spot_count +=
        KERNEL(find_later_copies)(parse, cluster->start, cluster->end, bench->spots + bench->spot_count,
                                  MIN(MAX_SPOTS - bench->spot_count, MOST_LATER_COPIES));
    sort_spots(bench->spots + first_spot, bench->spot_count - first_spot);
    bench->work += 1 + cluster->count / 4;

    cluster->expected = 0;
    Window *window = NULL;
    for (const Spot *spot = bench->spots + first_spot; spot < bench->spots + bench->spot_count; spot++) {
        int start = window_start_for(parse, spot->start);
        if (!window || start > window->end) {
            window = &bench->windows[bench->window_count++];
            *window = (Window){.start = start, .spots = spot};
        }
        window->end = MAX(window->end, window_end_for(parse, spot->end));
        window->spot_count++;
        window->expected += spot->expected;
        cluster->expected += spot->expected;
    }
    return true;
}

// Solves the cluster's windows until they pass `most` bits. False if there is no room.
static bool solve_cluster(Workbench *bench, Cluster *cluster, int most)
{
    Window *window = bench->windows + bench->window_count;
    if (!plan_windows(bench, cluster))
        return false;
    do {
        window->steps = bench->steps + bench->step_count;
        bench->step_count += steps_for(window);
        if (bench->step_count > TRIAL_STEPS)
            return false;
        bench->work += steps_for(window) / WINDOW_CHUNK;
        cluster->expected += KERNEL(window_solve)(bench->parse, window) - window->expected;
    } while (++window < bench->windows + bench->window_count && cluster->expected <= most);
    return true;
}

static inline uint32_t edit_key(const Parse *parse, const Edit *edit)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t hash =
        ((uint64_t)edit->place << 16 | (uint64_t)parse->data[edit->place] << 8 | edit->old_value) *
        golden_ratio;
    return (uint32_t)((hash ^ hash >> 32) * golden_ratio >> 32);
}

static inline int recall(const Workbench *bench, uint32_t key, int otherwise)
{
    const CachedCost *cached = &bench->cache[key & bench->cache_mask];
    bool is_recent = (uint16_t)(bench->time - cached->time) <= 1;
    return ((cached->key == key) & is_recent) ? cached->bits : otherwise;
}

// By what the same edits cost last time, or failing that by what pieces of them cost.
static inline void guess_cost(const Workbench *bench, Cluster *cluster)
{
    int pieces = 0;
    uint32_t piece_key = 0;
    for (const Edit *edit = cluster->edits, *last = edit + cluster->count - 1; edit <= last; edit++) {
        piece_key += edit_key(bench->parse, edit);
        if (edit == last || edit[1].place / PIECE_SIZE != edit->place / PIECE_SIZE) {
            pieces += recall(bench, piece_key, 0);
            cluster->key += piece_key;
            piece_key = 0;
        }
    }
    cluster->expected = recall(bench, cluster->key, pieces * 3 / 4 + UNTRIED_BITS);
}

static int split_into_clusters(Draft *draft, Cluster *clusters)
{
    draft_sort(draft);
    int count = 0;
    for (const Edit *edit = draft->edits; edit < draft->edits + draft->count; edit++) {
        if (count == 0 || edit->place - clusters[count - 1].end >= CLUSTER_GAP)
            clusters[count++] = (Cluster){.edits = edit, .start = edit->place};
        clusters[count - 1].count++;
        clusters[count - 1].end = edit->place + 1;
    }
    return count;
}

static void clear_windows(Workbench *bench)
{
    bench->spot_count = bench->window_count = bench->step_count = 0;
}

static bool is_affordable(Workbench *bench, Cluster *clusters, int count, int limit)
{
    int total = 0;
    for (Cluster *cluster = clusters; cluster < clusters + count; cluster++) {
        guess_cost(bench, cluster);
        total += cluster->expected;
    }
    clear_windows(bench);
    while (count--) {
        Cluster *cluster = &clusters[count];
        if (total > limit + DOUBT_BITS)
            return false;
        total -= cluster->expected;
        if (!solve_cluster(bench, cluster, limit + DOUBT_BITS - total))
            return false;
        total += cluster->expected;
        bench->cache[cluster->key & bench->cache_mask] =
            (CachedCost){cluster->key, bench->time, (int16_t)CLAMP(cluster->expected, INT16_MIN, INT16_MAX)};
    }
    return total <= limit;
}

// Windows were solved one by one against the old parse. Where they touch, the true cost may differ a little,
// but the parse is always valid and its count of bits exact.
static void keep_windows(Workbench *bench)
{
    for (int at = 0; at < bench->window_count; at++)
        KERNEL(window_write)(bench->parse, &bench->windows[at]);
    for (int at = 0; at < bench->window_count; at++)
        parse_note_copies(bench->parse, bench->windows[at].start, bench->windows[at].end);
    bench->work += bench->window_count;
}

static void keep_bytes(Workbench *bench, Draft *draft)
{
    while (draft->count)
        parse_note_byte(bench->parse, draft->edits[--draft->count].place);
}

bool KERNEL(try_edits)(Workbench *bench, Draft *draft, int limit)
{
    Cluster clusters[MAX_EDITS];
    int count = split_into_clusters(draft, clusters);
    if (count == 0 || !is_affordable(bench, clusters, count, limit)) {
        draft_undo(draft);
        return false;
    }
    keep_bytes(bench, draft);
    keep_windows(bench);
    return true;
}

void KERNEL(force_edits)(Workbench *bench, Draft *draft)
{
    Cluster clusters[MAX_EDITS];
    int count = split_into_clusters(draft, clusters);
    bool has_room = true;
    clear_windows(bench);
    for (int at = 0; has_room && at < count; at++)
        has_room = solve_cluster(bench, &clusters[at], INT_MAX);
    keep_bytes(bench, draft);
    if (has_room)
        keep_windows(bench);
    else
        parse_drop_broken_copies(bench->parse);
}

void KERNEL(reparse)(Workbench *bench, int start, int end)
{
    Spot spot = {start, end, 0, 0};
    Window *window = bench->windows;
    *window = (Window){window_start_for(bench->parse, start), window_end_for(bench->parse, end), &spot, 1,
                       .steps = bench->steps};
    bench->work += 2 * steps_for(window) / WINDOW_CHUNK;
    bench->window_count = KERNEL(window_solve)(bench->parse, window) <= 0;
    keep_windows(bench);
    window->spots = NULL;
}
