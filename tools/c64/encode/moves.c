// The odds in this file were fitted for packed size against time. None of them is delicate.
#include "tools/c64/encode/moves.h"

#include "tools/c64/encode/mover.h"

enum {
    LONGEST_SHUFFLED_RUN = 12,
    MOST_COPIES_UPDATED = 8
};

static int random_direction(const Mover *mover)
{
    return 2 * mover_roll(mover, 2) - 1;
}

static int random_own_code(const Mover *mover)
{
    int first = grid_first_own_code(mover->grid);
    return first + mover_roll(mover, grid_code_count(mover->grid) - first);
}

static const uint8_t *random_shuffle(const Mover *mover)
{
    static const Shuffle swap_of_two = {1, 0, 2, 3};
    static const Shuffle swaps_then_rotations[] = {
        {0, 2, 1, 3}, {0, 3, 2, 1}, {0, 1, 3, 2}, {0, 2, 3, 1}, {0, 3, 1, 2}};
    return grid_code_count(mover->grid) == 2
               ? swap_of_two
               : swaps_then_rotations[mover_roll(mover, mover_chance(mover, 30) ? 3 : 5)];
}

// How far it is to the cell whose byte, copied to `place`, would lengthen a match nearby; or 0.
static int distance_along_match(const Mover *mover, int number, int place)
{
    const Parse *parse = mover->move->parse;
    int side = random_direction(mover);
    int beside = place + side;
    if (beside < 0 || beside >= parse->size)
        return 0;
    int offset = parse->tokens[beside].offset;
    int roll = mover_roll(mover, 100);
    if (roll < 25)
        offset = parse->readers[beside].first == NO_READER ? 0 : beside - parse->readers[beside].first;
    else if (roll < 47)
        offset = parse->tokens[side < 0 ? parse->tokens[place].start - 1 : parse->tokens[place].end].offset;
    int source = place - offset;
    bool is_cell = source >= 0 && source < parse->size && mover->grid->cell_at[source] != NOWHERE;
    return is_cell ? mover->grid->cell_at[source] - number : 0;
}

static int random_source(const Mover *mover, int number)
{
    const CellSite *site = &mover->grid->sites[number];
    if (mover_chance(mover, 20)) {
        const int places[] = {site->screen, site_line(site, mover_roll(mover, CELL_LINES)), site->colour};
        int distance = distance_along_match(mover, number,
                                            places[mover_roll(mover, 2 + mover->grid->mode.has_colour_ram)]);
        if (distance)
            return number + distance;
    }
    int roll = mover_roll(mover, 100);
    int distance = roll < 35   ? 1
                   : roll < 65 ? mover->grid->columns
                               : 2 + mover_roll(mover, 2 << mover_roll(mover, 8));
    int source = number + distance * random_direction(mover);
    return mover_has_cell(mover, source) ? source : number;
}

static int random_run_length(const Mover *mover, int longest)
{
    return mover_chance(mover, 50) ? 1 : 1 + mover_roll(mover, longest);
}

static void shuffle_one(const Mover *mover, int number)
{
    int source = mover_chance(mover, 67) ? random_source(mover, number) : NOWHERE;
    cell_shuffle(mover, number, random_shuffle(mover), source);
}

// The codes that read the screen byte, or else colour RAM, a bit each.
static uint32_t codes_of_byte(const Mover *mover, bool in_screen)
{
    return in_screen ? mover_screen_codes(mover) : 1U << mover_colour_ram_code(mover);
}

// How far a run of cells with the same screen byte, or the same colour RAM, goes on.
static int end_of_run(const Mover *mover, int number, int step, bool in_screen)
{
    uint8_t own[MAX_CODES];
    uint8_t other[MAX_CODES];
    mover_read_colours(mover, number, own);
    for (int left = LONGEST_SHUFFLED_RUN; left && mover_may_change(mover, number + step);
         left--, number += step) {
        mover_read_colours(mover, number + step, other);
        for (uint32_t codes = codes_of_byte(mover, in_screen); codes; codes &= codes - 1)
            if (own[lowest_bit(codes)] != other[lowest_bit(codes)])
                return number;
    }
    return number;
}

static void shuffle_run(const Mover *mover, int number)
{
    bool in_screen = random_own_code(mover) != mover_colour_ram_code(mover);
    const uint8_t *shuffle = random_shuffle(mover);
    int last = end_of_run(mover, number, 1, in_screen);
    for (number = end_of_run(mover, number, -1, in_screen); number <= last && mover_may_change(mover, number);
         number++)
        cell_shuffle(mover, number, shuffle, NOWHERE);
}

static void spread_colour(const Mover *mover, int number)
{
    uint8_t colours[MAX_CODES];
    mover_read_colours(mover, random_source(mover, number), colours);
    int code = random_own_code(mover);
    int step = random_direction(mover);
    for (int left = 1 + mover_roll(mover, 6); left && mover_may_change(mover, number); left--, number += step)
        if (!cell_put_colour(mover, number, code, colours[code], true))
            return;
}

static void copy_colours_of_run(const Mover *mover, int number, int screen_distance, int colour_distance,
                                uint32_t required, int length)
{
    for (int step = random_direction(mover); length; length--, number += step)
        if (!mover_may_change(mover, number) || !mover_has_cell(mover, number + screen_distance) ||
            !mover_has_cell(mover, number + colour_distance) ||
            !cell_copy_colours(mover, number, number + screen_distance, number + colour_distance, required))
            return;
}

static void copy_nearby_run(const Mover *mover, int number)
{
    int distance = random_source(mover, number) - number;
    copy_colours_of_run(mover, number, distance, distance, 0, random_run_length(mover, 4));
}

static void lengthen_match(const Mover *mover, int number)
{
    const CellSite *site = &mover->grid->sites[number];
    bool in_screen = !mover->grid->mode.has_colour_ram || mover_chance(mover, 55);
    int distance = distance_along_match(mover, number, in_screen ? site->screen : site->colour);
    if (distance == 0)
        return;
    // The other byte stays, or goes the same way, or lengthens a match of its own.
    int other = 0;
    if (mover->grid->mode.has_colour_ram && mover_chance(mover, 45))
        other = mover_chance(mover, 33)
                    ? distance
                    : distance_along_match(mover, number, in_screen ? site->colour : site->screen);
    int length = random_run_length(mover, 6);
    copy_colours_of_run(mover, number, in_screen ? distance : other, in_screen ? other : distance,
                        codes_of_byte(mover, in_screen), length);
}

static void double_colour(const Mover *mover, int number)
{
    int code = random_own_code(mover);
    uint8_t colour = (uint8_t)mover_pick(mover, mover->grid->sites[number].used);
    if (mover_chance(mover, 30))
        cell_shuffle(mover, number, random_shuffle(mover), NOWHERE);
    if (mover_may_change(mover, number) && cell_put_colour(mover, number, code, colour, false))
        cell_respell(mover, number);
}

// Makes the byte at `place` equal its source again, if its cell can do that without moving a colour that it
// shows.
static void update_copy(const Mover *mover, int place, int source)
{
    int number = mover->grid->cell_at[place];
    int source_cell = mover->grid->cell_at[source];
    if (!mover_may_change(mover, number) || source_cell == NOWHERE)
        return;
    const CellSite *site = &mover->grid->sites[number];
    if (place != site->screen && place != site->colour) {
        cell_respell_byte(mover, number, place, mover->move->draft->data[source]);
        return;
    }
    uint8_t colours[MAX_CODES];
    mover_read_colours(mover, source_cell, colours);
    for (uint32_t codes = codes_of_byte(mover, place == site->screen); codes; codes &= codes - 1)
        cell_put_colour(mover, number, lowest_bit(codes), colours[lowest_bit(codes)], false);
}

// Cells that copied a changed byte change with it, so that their matches hold.
static void update_copies(const Mover *mover)
{
    const Parse *parse = mover->move->parse;
    const Draft *draft = mover->move->draft;
    int most_edits = draft->count + MOST_COPIES_UPDATED;
    for (int at = 0; at < draft->count; at++) {
        int source = draft->edits[at].place;
        for (int place = parse->readers[source].first; place != NO_READER; place = parse->readers[place].next)
            if (draft->count < most_edits && parse->copy[place] && draft->data[place] != draft->data[source])
                update_copy(mover, place, source);
    }
}

void cell_move(const void *context, const Move *move)
{
    static const struct {
        void (*make)(const Mover *mover, int number);
        int percent;
    } kinds[] = {
        {double_colour, 36},  {cell_respell, 18}, {shuffle_one, 16}, {lengthen_match, 15},
        {copy_nearby_run, 7}, {spread_colour, 7}, {shuffle_run, 1},
    };
    Mover mover = {context, move};
    int kind = 0;
    for (int roll = mover_roll(&mover, 100); roll >= kinds[kind].percent; kind++)
        roll -= kinds[kind].percent;
    kinds[kind].make(&mover, move->site);

    if (move->draft->count)
        cell_respell(&mover, move->site);
    if (move->draft->count && mover_chance(&mover, 15))
        update_copies(&mover);
}

int cells_anneal(const CellGrid *grid, const CostModel *model, const Schedule *schedule, int chains,
                 uint8_t *data)
{
    return anneal(&(SearchSpace){model, grid->size, grid->count, cell_move, grid, chains}, schedule, data);
}
