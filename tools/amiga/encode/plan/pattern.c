#include "tools/amiga/encode/plan/pattern.h"

static const Shift unshifted = {0, 0};
static const Shift any_shift = {0, SPRITE_WIDTH - 1};

static void add_words(CopperLine *line, int channel, unsigned needs, int after, int before, int column)
{
    if (needs & NEED_DATB)
        line_add(line, SPR0DATB + SPRITE_REGISTERS * channel, 0, after, before, column);
    if (needs & NEED_DATA)
        line_add(line, SPR0DATA + SPRITE_REGISTERS * channel, 0, after, before, column);
}

static void add_colours(const Pattern *pattern, unsigned needs, CopperLine *line)
{
    unsigned pairs_done = 0;
    for (int column = 0; column < pattern->columns; column++) {
        int pair = pattern->channel[column] / 2;
        for (int code = 1; code < 4 && !(pairs_done >> pair & 1); code++)
            if (needs >> code & 1)
                line_add(line, COLOR00 + 2 * sprite_colour(pair, code), 0, LINE_START,
                         pattern_x(pattern, column), column);
        pairs_done |= 1U << pair;
    }
}

void pattern_list_writes(const Pattern *pattern, unsigned needs, CopperLine *line)
{
    bool is_article = pattern->setup->channel_layout == LAYOUT_ARTICLE;
    int last[CHANNELS] = {0};
    line->count = 0;
    add_colours(pattern, needs, line);
    for (int column = 0; column < pattern->columns; column++) {
        int channel = pattern->channel[column];
        int x = pattern_x(pattern, column);
        int after = pattern_x(pattern, last[channel]);
        last[channel] = column;
        if (column == pattern->first_column[channel]) {
            if (channel >= pattern->setup->dma_channels)
                add_words(line, channel, needs, LINE_START, x, column);
        } else if (needs & NEED_REUSE) {
            line_add(line, SPR0POS + SPRITE_REGISTERS * channel, 0, after, x, column);
            add_words(line, channel, needs, after, x, column);
        }
    }
    for (int column = 0; column < pattern->columns && needs & NEED_RETURN; column++) {
        int channel = pattern->channel[column];
        int first = pattern->first_column[channel];
        if (column == last[channel] && column != first)
            line_add(line, SPR0POS + SPRITE_REGISTERS * channel, 0,
                     is_article ? pattern_x(pattern, column) : LINE_START,
                     is_article ? NEXT_LINE : pattern_x(pattern, first), first);
    }
}

static bool suits_every_pair(const Pattern *pattern, CopperLine *line)
{
    for (int pair = 0; pair < PAIRS; pair++)
        if (!line_retime(line, &pattern->timing, pair_shift(pair)))
            return false;
    return true;
}

bool pattern_line(const Pattern *pattern, unsigned needs, CopperLine *line)
{
    CopperLine writes;
    pattern_list_writes(pattern, needs, &writes);
    *line = writes;
    if (!pattern->setup->period)
        return line_schedule(line, &pattern->timing, unshifted);
    bool found = false;
    for (int pair = 0; pair <= PAIRS; pair++) {
        CopperLine candidate = writes;
        if (!line_schedule(&candidate, &pattern->timing, pair < PAIRS ? pair_shift(pair) : any_shift)) {
            if (pair < PAIRS)
                return false;
        } else if ((!found || candidate.cycles < line->cycles ||
                    (candidate.cycles == line->cycles && pair == PAIRS)) &&
                   suits_every_pair(pattern, &candidate)) {
            *line = candidate;
            found = true;
        }
    }
    return found;
}

// WAITs that suit every pair need no patching.
void pattern_retime(const Pattern *pattern, CopperLine *line, int pair)
{
    if (!line_retime(line, &pattern->timing, any_shift))
        line_retime(line, &pattern->timing, pair_shift(pair));
}

void pattern_closing_line(const Pattern *pattern, CopperLine *line)
{
    line->count = 0;
    for (int channel = pattern->setup->dma_channels; channel < CHANNELS; channel++)
        if (pattern->first_column[channel] >= 0)
            line_add(line, SPR0CTL + SPRITE_REGISTERS * channel, 0, LINE_START, pattern->left - 1, 0);
    Timing timing = pattern->timing;
    timing.first_slot = timing.colour_slot; // the game has no colour writes here
    line_schedule(line, &timing, unshifted);
}

// The first `reused` channels take turns, and each of the others is parked on one column: `leading` of them
// at once, and then one every `spacing` quarters of a column, from `delay` columns later.
typedef struct {
    int reused, leading, spacing, delay;
} Parking;

static void lay_out(Pattern *pattern, Parking parking)
{
    int parked = 0;
    int turn = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        pattern->first_column[channel] = -1;
    for (int column = 0; column < pattern->columns; column++) {
        int spaced = parked - parking.leading;
        int due = parking.reused +
                  (spaced < 0 ? parked : parking.leading + parking.delay + spaced * parking.spacing / 4);
        bool parks = column >= due && parking.reused + parked < CHANNELS;
        int channel = parks ? parking.reused + parked++ : turn++ % parking.reused;
        pattern->channel[column] = (uint8_t)channel;
        if (pattern->first_column[channel] < 0)
            pattern->first_column[channel] = column;
    }
}

typedef struct {
    Pattern candidate;
    unsigned needs;
    Parking best;
    int least_cycles;
} PatternSearch;

static void try_parking(PatternSearch *search, Parking parking)
{
    CopperLine line;
    lay_out(&search->candidate, parking);
    pattern_list_writes(&search->candidate, search->needs, &line);
    if (line.count * MOVE_CYCLES + (line.count ? WAIT_CYCLES : 0) < search->least_cycles &&
        pattern_line(&search->candidate, search->needs, &line) && line.cycles < search->least_cycles) {
        search->best = parking;
        search->least_cycles = line.cycles;
    }
}

static void try_parkings(PatternSearch *search)
{
    enum {
        MAX_SPACING = 24,
        MAX_DELAY = 4
    };
    // Three MOVEs take 24 px, so two columns in three can be reloaded. This is the best for most screens.
    try_parking(search, (Parking){2, 0, 12, 1});
    for (int reused = 1; reused <= CHANNELS; reused++)
        for (int leading = 0; reused + leading <= CHANNELS; leading++)
            for (int spacing = 5; spacing <= MAX_SPACING; spacing++)
                for (int delay = 1; delay <= MAX_DELAY; delay++)
                    try_parking(search, (Parking){reused, leading, spacing, delay});
}

void pattern_find(Pattern *pattern, const ScreenSetup *setup, unsigned colour_changes)
{
    pattern_find_for(pattern, setup, NEED_SPRITES | colour_changes);
}

void pattern_find_for(Pattern *pattern, const ScreenSetup *setup, unsigned needs)
{
    Rect layer = setup->layer;
    // A list serves an odd x and the even one below it, so the first column's greatest x is odd.
    int left = setup->period ? ((layer.x - 1) | 1) - any_shift.most : layer.x;
    *pattern = (Pattern){setup, .left = left,
                         .columns = (layer.x + layer.width - left + SPRITE_WIDTH - 1) / SPRITE_WIDTH};
    timing_init(&pattern->timing, setup);
    PatternSearch search = {*pattern, needs, .least_cycles = INT_MAX};
    if (setup->channel_layout == LAYOUT_ARTICLE)
        try_parking(&search, (Parking){CHANNELS});
    else
        try_parkings(&search);
    if (search.least_cycles == INT_MAX)
        pattern->columns = 0;
    else
        lay_out(pattern, search.best);
}

uint16_t pattern_value(const CopperOp *op, int x, Words words, const Ink colours[4])
{
    if (op_writes(op, SPR0POS))
        return (uint16_t)(x >> 1);
    if (op_writes(op, SPR0DATA) || op_writes(op, SPR0DATB))
        return (uint16_t)(op_writes(op, SPR0DATA) ? words >> 16 : words);
    return op->target >= COLOR00 && op->target != NO_REGISTER ? colours[op->target / 2 % 4] : 0;
}
