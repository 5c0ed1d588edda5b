// A greedy LZ parse over cells: a changed run is drawn from the pool if enough of it is there already, and is
// added to the pool otherwise.
#include "tools/c64/encode/reel.h"

#include "tools/c64/animation.h"

enum {
    MOST_PLACES_TRIED = 64,
    NO_PLACE = -1,
    // Fewer bytes of cells than these pack smaller if they are stored again.
    FIRST_RUN_BYTES = 8,
    OLD_RUN_BYTES = 20
};

typedef struct {
    Reel reel;
    const int *cells;
    int cell_bytes;
    int *last_place;        // in the pool, for each kind of cell
    GArray *earlier_places; // for each place, the last one before it that has the same kind
    int open_run;           // the place in the steps of a RUN_NEW that may yet grow, or NO_PLACE
} Reeler;

typedef struct {
    int place, length;
} Match;

static void add_byte(Reeler *reeler, int byte)
{
    g_byte_array_append(reeler->reel.steps, &(uint8_t){(uint8_t)byte}, 1);
    reeler->open_run = NO_PLACE;
}

static void add_new_cell(Reeler *reeler, int cell)
{
    GByteArray *steps = reeler->reel.steps;
    int *last = &reeler->last_place[reeler->cells[cell]];
    g_array_append_vals(reeler->earlier_places, last, 1);
    *last = (int)reeler->reel.pool->len;
    g_array_append_val(reeler->reel.pool, cell);
    if (reeler->open_run != NO_PLACE && steps->data[reeler->open_run] < RUN_NEW + LONGEST_RUN - 1) {
        steps->data[reeler->open_run]++;
        return;
    }
    add_byte(reeler, RUN_NEW);
    reeler->open_run = (int)steps->len - 1;
}

static int match_length(const Reeler *reeler, int place, int cell, int most)
{
    const GArray *pool = reeler->reel.pool;
    int length = 0;
    while (length < most && place + length < (int)pool->len &&
           reeler->cells[g_array_index(pool, int, place + length)] == reeler->cells[cell + length])
        length++;
    return length;
}

static Match find_match(const Reeler *reeler, int cell, int most)
{
    Match best = {0};
    int place = reeler->last_place[reeler->cells[cell]];
    for (int left = MOST_PLACES_TRIED; left && place != NO_PLACE; left--) {
        int length = match_length(reeler, place, cell, most);
        best = length > best.length ? (Match){place, length} : best;
        place = g_array_index(reeler->earlier_places, int, place);
    }
    return best;
}

// Draws some of the `changed` cells from `cell` on, and returns how many.
static int add_run(Reeler *reeler, int cell, int changed)
{
    int first = match_length(reeler, cell % C64_SCREEN_CELLS, cell, changed);
    Match old = first == changed ? (Match){0} : find_match(reeler, cell, changed);
    if (first >= old.length && (first * reeler->cell_bytes >= FIRST_RUN_BYTES ||
                                (first == changed && reeler->open_run == NO_PLACE))) {
        add_byte(reeler, RUN_FIRST + first - 1);
        return first;
    }
    if (old.length * reeler->cell_bytes >= OLD_RUN_BYTES) {
        add_byte(reeler, RUN_OLD + old.length - 1);
        add_byte(reeler, old.place);
        add_byte(reeler, old.place >> 8);
        return old.length;
    }
    add_new_cell(reeler, cell);
    return 1;
}

static void add_changes(Reeler *reeler, int from_frame, int to_frame)
{
    const int *before = reeler->cells + from_frame * C64_SCREEN_CELLS;
    const int *after = reeler->cells + to_frame * C64_SCREEN_CELLS;
    for (int at = 0, drawn_to = 0; at < C64_SCREEN_CELLS; at = MAX(at + 1, drawn_to)) {
        int changed = 0;
        while (changed < LONGEST_RUN && at + changed < C64_SCREEN_CELLS &&
               before[at + changed] != after[at + changed])
            changed++;
        if (!changed)
            continue;
        for (; drawn_to < at; drawn_to += LONGEST_SKIP)
            add_byte(reeler, MIN(at - drawn_to, LONGEST_SKIP));
        drawn_to = at + add_run(reeler, to_frame * C64_SCREEN_CELLS + at, changed);
    }
}

Reel reel_make(const GArray *cells, int kinds, const GArray *delays, int cell_bytes)
{
    g_autofree int *last_place = g_new(int, kinds);
    g_autoptr(GArray) earlier_places = g_array_new(FALSE, FALSE, sizeof(int));
    for (int kind = 0; kind < kinds; kind++)
        last_place[kind] = NO_PLACE;
    Reeler reeler = {{g_array_new(FALSE, FALSE, sizeof(int)), g_byte_array_new()},
                     &g_array_index(cells, int, 0),
                     cell_bytes,
                     last_place,
                     earlier_places};
    int frames = (int)delays->len;
    for (int step = 0; step <= frames; step++) {
        add_byte(&reeler, g_array_index(delays, int, step % frames));
        for (int cell = 0; step == 0 && cell < C64_SCREEN_CELLS; cell++)
            add_new_cell(&reeler, cell);
        if (step > 0)
            add_changes(&reeler, step - 1, step % frames);
        add_byte(&reeler, 0);
    }
    add_byte(&reeler, 0);
    return reeler.reel;
}

void reel_clear(Reel *reel)
{
    g_array_unref(reel->pool);
    g_byte_array_unref(reel->steps);
}
