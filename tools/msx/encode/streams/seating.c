// A sprite keeps its entry for as long as it can, since a new holder costs 16 colours in the vertical blank.
#include "tools/msx/encode/streams/seating.h"

enum {
    NOBODY = -1
};

// An entry's latest holder.
typedef struct {
    int sprite, frame;
} Seat;

typedef struct {
    const LevelDesign *design;
    Seating *seating;
    Seat seats[SAT_ENTRIES];
    int frame, first, end; // and its needs
} Usher;

static const Need *need_at(const Usher *usher, int number)
{
    return schedule_need(usher->design->schedule, number);
}

static void take_seat(Usher *usher, int need, int entry)
{
    usher->seating->entries[need] = (uint8_t)entry;
    usher->seats[entry] = (Seat){need_at(usher, need)->sprite, usher->frame};
}

static int seat_of(const Usher *usher, int need)
{
    for (int entry = 0; entry < usher->seating->count; entry++)
        if (usher->seats[entry].sprite == need_at(usher, need)->sprite)
            return entry;
    return NOBODY;
}

// A sprite that has only just gone behind the foreground is the likeliest to come back.
static int longest_free(const Usher *usher)
{
    int best = 0;
    for (int entry = 1; entry < usher->seating->count; entry++)
        best = usher->seats[entry].frame < usher->seats[best].frame ? entry : best;
    return best;
}

// The lower entry is in front, which matters only where two sprites overlap.
static bool is_wrongly_behind(const Usher *usher, int front, int back)
{
    const Need *one = need_at(usher, front);
    const Need *other = need_at(usher, back);
    return usher->seating->entries[front] > usher->seating->entries[back] && one->sprite < other->sprite &&
           ABS(one->x - other->x) < SHAPE_SIDE && ABS(one->y - other->y) < SHAPE_SIDE;
}

// Each swap leaves fewer pairs out of order, so repeating this comes to an end.
static bool swap_some(Usher *usher)
{
    bool has_swapped = false;
    for (int front = usher->first; front < usher->end; front++) {
        for (int back = usher->first; back < usher->end; back++) {
            if (!is_wrongly_behind(usher, front, back))
                continue;
            int entry = usher->seating->entries[front];
            take_seat(usher, front, usher->seating->entries[back]);
            take_seat(usher, back, entry);
            has_swapped = true;
        }
    }
    return has_swapped;
}

static void seat_frame(Usher *usher)
{
    for (int need = usher->first; need < usher->end; need++)
        if (seat_of(usher, need) != NOBODY)
            take_seat(usher, need, seat_of(usher, need));
    for (int need = usher->first; need < usher->end; need++)
        if (seat_of(usher, need) == NOBODY)
            take_seat(usher, need, longest_free(usher));
    while (swap_some(usher))
        continue;
}

static bool has_landmarks(const Level *level)
{
    for (int sprite = 0; sprite < (int)level->sprites->len; sprite++)
        if (level_sprite(level, sprite)->is_landmark)
            return true;
    return false;
}

Seating *seating_new(const LevelDesign *design)
{
    const Demand *demand = design->demand;
    Seating *seating = g_malloc0(sizeof *seating + demand->needs->len);
    bool is_shared = has_landmarks(design->level);
    seating->count = is_shared ? 0 : (int)design->level->sprites->len;
    for (int view = 0; view < HALVES * demand->frames; view += HALVES)
        seating->count = MAX(seating->count, demand->first[view + HALVES] - demand->first[view]);
    Usher usher = {design, seating};
    for (int entry = 0; entry < SAT_ENTRIES; entry++)
        usher.seats[entry] = (Seat){is_shared ? NOBODY : entry, NOBODY};
    for (; usher.frame < demand->frames; usher.frame++) {
        usher.first = demand->first[HALVES * usher.frame];
        usher.end = demand->first[HALVES * (usher.frame + 1)];
        seat_frame(&usher);
    }
    return seating;
}
