#include "tools/msx/encode/streams/sat.h"

#include "tools/msx/banks.h"

enum {
    // The early clock adds 32 to X, and the player up to MOST_SCROLL more for R#18.
    LAST_EARLY_X = SCREEN_WIDTH - 1 - EARLY_CLOCK_PIXELS - MOST_SCROLL
};

// The early clock changes only when it must, since that means writing 16 colours. It also takes over X = 0,
// which frees that value to mean PARKED.
static void follow_need(SatState *sat, int number)
{
    const LevelDesign *design = sat->design;
    const Need *need = schedule_need(design->schedule, number);
    SatEntry *entry = &sat->entries[sat->seating->entries[number]];
    bool is_early = need->x <= (entry->colours[0] & EARLY_CLOCK ? LAST_EARLY_X : 0);
    entry->y = (uint8_t)(need->y - 1); // the first row appears on line Y + 1
    entry->x = (uint8_t)(need->x + (is_early ? EARLY_CLOCK_PIXELS : 0));
    entry->pattern = (uint8_t)(4 * (design->setup->gameplay_patterns + design->schedule->slots[number]));
    for (int row = 0; row < SHAPE_SIDE; row++)
        entry->colours[row] =
            level_sprite(design->level, need->sprite)->entries[row] | (is_early ? EARLY_CLOCK : 0);
}

SatState sat_start(const LevelDesign *design, const Seating *seating)
{
    SatState sat = {design, seating, BEFORE_START};
    for (int need = (int)design->schedule->needs->len - 1; need >= 0; need--)
        follow_need(&sat, need);
    return sat;
}

void sat_advance(SatState *sat)
{
    const int *first = sat->design->demand->first + HALVES * ++sat->frame;
    for (int entry = 0; entry < sat->seating->count; entry++)
        sat->entries[entry].x = PARKED;
    for (int need = first[0]; need < first[HALVES]; need++)
        follow_need(sat, need);
}

void sat_put_pats(const SatState *sat, GByteArray *record)
{
    for (int half = 0; half < HALVES; half++)
        put_byte(record,
                 first_pat(sat->design->setup) + sat->design->schedule->pats[HALVES * sat->frame + half]);
}

void sat_put_entries(const SatState *sat, GByteArray *record)
{
    for (const SatEntry *entry = sat->entries; entry < sat->entries + sat->seating->count; entry++) {
        put_byte(record, entry->x);
        if (entry->x != PARKED)
            put_byte(record, entry->pattern);
    }
}
