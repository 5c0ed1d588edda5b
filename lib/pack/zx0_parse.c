// The shortest path through ZX0's tokens.
//
// What makes it hard is the repeat: a match may be worth a dear offset only because later bytes reuse it.
// So every stretch of equal bytes at every offset (a streak) is followed, and each offset remembers the
// cheapest way to have just used it. Vector compares find where streaks begin, 32 offsets at a time.
// In a large buffer they search only near offsets. The far ones come from hash chains and from recent use.
#include "lib/pack/zx0.h"

#include "lib/vector.h"

enum {
    UNREACHED = 1 << 30,
    NONE = -1,
    OFFSET_CLASSES = 8,      // offsets of one class cost the same
    EVERY_LENGTH_UP_TO = 32, // longer matches are cut short only where their length code grows
    MAX_LITERAL_STARTS = 32,
    STREAKS_PER_BYTE = 768, // past this many, only long streaks are followed
    LONG_STREAK = 8,
    HISTORY_PER_BYTE = 4,
    FAR = 8064, // from here on, a match of two bytes is too dear to be worth following
    // Searching all offsets would take 2.5 times as long in a large buffer, for about 0.2% of its packed
    // size.
    LARGE = 32 << 10,
    NEAR = 4096,
    HASH_BITS = 16,
    LINKS = 256,
    RECENT = 64
};

// A match on some path. Literals fill the gap after the one before it.
typedef struct {
    int start, end, offset;
    int before; // for a repeat, the match whose offset it reuses, in `history`; NONE for a new offset
} Match;

typedef struct {
    int bits;
    Match match;
} Arrival;

typedef struct {
    int bits;          // the cheapest way here
    int literal_start; // where that way's last literals begin; this very place if it ends in a match
    Arrival by_match;
    int ending; // list of the offsets whose streaks end here
} Place;

typedef struct {
    Arrival last; // the cheapest way to the end of a streak at this offset
    int streak_start, streak_end;
    int next_ending;
} Offset;

typedef struct {
    const uint8_t *data;
    int size;
    Place *places;
    Offset *offsets;
    uint8_t *may_repeat; // indexed by minus the offset, so that it lines up with the data
    GArray *history;
    struct {
        int end, offset;
    } farthest[OFFSET_CLASSES];
    int literal_starts[MAX_LITERAL_STARTS];
    int literal_start_count;
    int searched;          // the greatest offset that vector compares look at
    int *latest, *earlier; // hash chains of places, by their first three bytes
    int recent[RECENT];    // far offsets that the cheapest ways have used
    unsigned recent_count;
} Parser;

static inline int literals_bits(int length)
{
    return 1 + zx0_gamma_bits(length) + 8 * length;
}

static inline int length_bits(int length)
{
    return zx0_gamma_bits(length - 1) - 1;
}

static inline int next_length(int length, int longest)
{
    if (length < EVERY_LENGTH_UP_TO || length >= longest - 2)
        return length + 1;
    return MIN(2 << highest_bit((uint32_t)length), longest - 2);
}

static inline void arrive(Parser *parser, int bits, Match match)
{
    Arrival *best = &parser->places[match.end].by_match;
    if (bits < best->bits)
        *best = (Arrival){bits, match};
}

// The cheapest new-offset match that ends at `end` and is at most `longest` bytes long, without its offset.
static inline int cheapest_length(const Parser *parser, int end, int from, int longest, int best)
{
    const Place *places = parser->places + end;
    int best_bits = places[-best].bits + length_bits(best);
    for (int length = from; length <= longest; length = next_length(length, longest)) {
        int bits = places[-length].bits + length_bits(length);
        if (bits < best_bits) {
            best_bits = bits;
            best = length;
        }
    }
    return best;
}

static void finish_streaks(Parser *parser, int end)
{
    int best_up_to[EVERY_LENGTH_UP_TO + 1] = {[2] = 2};
    int known = 2;
    for (int offset = parser->places[end].ending; offset; offset = parser->offsets[offset].next_ending) {
        Offset *state = &parser->offsets[offset];
        int longest = end - state->streak_start;
        for (; known < MIN(longest, EVERY_LENGTH_UP_TO); known++)
            best_up_to[known + 1] = cheapest_length(parser, end, known + 1, known + 1, best_up_to[known]);
        int length = longest <= known ? best_up_to[longest]
                                      : cheapest_length(parser, end, known, longest, best_up_to[known]);
        int bits = parser->places[end - length].bits + length_bits(length) + zx0_offset_bits(offset);

        const Arrival *last = &state->last;
        int old_bits =
            last->match.end == end ? last->bits : last->bits + literals_bits(end - last->match.end);
        if (!parser->may_repeat[-offset] || bits < old_bits) {
            state->last = (Arrival){bits, {end - length, end, offset, NONE}};
            parser->may_repeat[-offset] = 1;
        }
    }
}

// Settles the cheapest way to `place`. Of two starts for literals, the later one is never worse
// unless it costs more than the literals between them, so few need to be kept.
static void settle(Parser *parser, int place)
{
    Place *here = &parser->places[place];
    here->bits = here->by_match.bits;
    here->literal_start = place;
    int *starts = parser->literal_starts;
    int count = parser->literal_start_count;
    for (int at = 0; at < count; at++) {
        int bits = parser->places[starts[at]].by_match.bits + literals_bits(place - starts[at]);
        if (bits < here->bits) {
            here->bits = bits;
            here->literal_start = starts[at];
        }
    }
    if (here->by_match.bits == UNREACHED)
        return;
    while (count && parser->places[starts[count - 1]].by_match.bits + 8 * (place - starts[count - 1]) >=
                        here->by_match.bits)
        count--;
    if (count < MAX_LITERAL_STARTS)
        starts[count++] = place;
    parser->literal_start_count = count;
}

static inline void try_repeat(Parser *parser, int start, int offset, int length)
{
    Arrival *last = &parser->offsets[offset].last;
    int bits = last->bits + literals_bits(start - last->match.end) + 1;
    int lag = bits - parser->places[start].bits;
    if (lag > zx0_offset_bits(offset) + 2) {
        parser->may_repeat[-offset] = 0;
        return;
    }
    Match match = {start, start + length, offset, (int)parser->history->len};
    g_array_append_val(parser->history, last->match);
    for (int part = 1; part <= length; part = next_length(part, length))
        arrive(parser, bits + zx0_gamma_bits(part), (Match){start, start + part, offset, match.before});
    bits += zx0_gamma_bits(length);
    if (bits <= last->bits + literals_bits(match.end - last->match.end))
        *last = (Arrival){bits, match};
}

static inline int streak_length(const Parser *parser, int start, int offset)
{
    const uint8_t *here = parser->data + start;
    int room = parser->size - start;
    int length = 0;
    uint32_t differs;
    while ((differs = ~bytes_equal(here + length, here + length - offset)) == 0 && length < room)
        length += 32;
    return MIN(length + (differs ? lowest_bit(differs) : 0), room);
}

static inline void begin_streak(Parser *parser, int start, int offset)
{
    int length = streak_length(parser, start, offset);
    if (parser->may_repeat[-offset])
        try_repeat(parser, start, offset, length);
    parser->offsets[offset].streak_end = start + length;
    if (length < 2)
        return;
    int end = start + length;
    parser->offsets[offset].streak_start = start;
    parser->offsets[offset].next_ending = parser->places[end].ending;
    parser->places[end].ending = offset;
    int class = highest_bit((uint32_t)(offset - 1) / ZX0_OFFSET_STEP + 1);
    if (end > parser->farthest[class].end) {
        parser->farthest[class].end = end;
        parser->farthest[class].offset = offset;
    }
}

static void begin_streaks(Parser *parser, int start)
{
    const uint8_t *here = parser->data + start;
    int max_offset = MIN(start, parser->searched);
    int budget = STREAKS_PER_BYTE;
    // Bit n of a block stands for the offset top - n.
    for (int top = 32; top - 32 < max_offset; top += 32) {
        const uint8_t *source = here - top;
        uint32_t begins = ~bytes_holding(source - 1, here[-1]);
        if (top >= max_offset) // a streak that copies the first byte always begins there
            begins = (begins | (uint32_t)(max_offset == start) << (top - max_offset)) &
                     UINT32_MAX << (top - max_offset);
        uint32_t worthwhile = bytes_holding(source + 1, here[1]);
        if (top > FAR || budget <= 0)
            worthwhile &= bytes_holding(source + 2, here[2]);
        if (budget > 0)
            worthwhile |= bytes_holding(parser->may_repeat - top, 1);
        else
            for (int ahead = 3; ahead < LONG_STREAK; ahead++)
                worthwhile &= bytes_holding(source + ahead, here[ahead]);
        for (begins &= worthwhile & bytes_holding(source, here[0]); begins; begins &= begins - 1, budget--)
            begin_streak(parser, start, top - lowest_bit(begins));
    }
}

static inline void join_streak(Parser *parser, int start, int offset)
{
    if (parser->offsets[offset].streak_end < start && parser->data[start] == parser->data[start - offset])
        begin_streak(parser, start, offset);
}

static inline int *chain_of(const Parser *parser, int place)
{
    const uint8_t *here = parser->data + place;
    return &parser->latest[(uint32_t)(here[0] << 16 | here[1] << 8 | here[2]) * 0x9e3779b1U >>
                           (32 - HASH_BITS)];
}

static void begin_far_streaks(Parser *parser, int start)
{
    int newest = start - parser->searched - 1;
    if (newest < 0)
        return;
    int *chain = chain_of(parser, newest);
    parser->earlier[newest] = *chain;
    *chain = newest + 1;

    int arrival = parser->places[start].by_match.match.offset;
    if (arrival > parser->searched && arrival != parser->recent[(parser->recent_count - 1) % RECENT])
        parser->recent[parser->recent_count++ % RECENT] = arrival;
    for (unsigned at = 0; at < MIN(parser->recent_count, RECENT); at++)
        if (parser->may_repeat[-parser->recent[at]])
            join_streak(parser, start, parser->recent[at]);
    int link = *chain_of(parser, start);
    for (int left = LINKS; left && link && start - link < ZX0_MAX_OFFSET;
         left--, link = parser->earlier[link - 1])
        join_streak(parser, start, start - link + 1);
}

static void offer_new_matches(Parser *parser, int start)
{
    int covered = 1;
    for (int class = 0; class < OFFSET_CLASSES; class ++) {
        int longest = parser->farthest[class].end - start;
        if (longest <= covered)
            continue;
        int offset = parser->farthest[class].offset;
        int bits = parser->places[start].bits + zx0_offset_bits(offset);
        for (int length = covered + 1; length <= longest; length = next_length(length, longest))
            arrive(parser, bits + length_bits(length), (Match){start, start + length, offset, NONE});
        covered = longest;
    }
}

// Link number `at` into the history: one for each place, and then one for each offset.
static int *root_link(const Parser *parser, int at)
{
    if (at <= parser->size)
        return &parser->places[at].by_match.match.before;
    return &parser->offsets[at - parser->size].last.match.before;
}

// Nearly all repeats lead nowhere. Dropping them keeps the memory in step with the data.
static void forget_dead_ends(Parser *parser)
{
    Match *history = (Match *)(void *)parser->history->data;
    int count = (int)parser->history->len;
    int roots = parser->size + 1 + MIN(parser->size, ZX0_MAX_OFFSET);
    g_autofree int *marks = g_new0(int, count + 1);
    int *moved_to = marks + 1; // first whether a match is alive, then its new number
    for (int at = 0; at < roots; at++)
        moved_to[*root_link(parser, at)] = true;
    for (int at = count - 1; at >= 0; at--)
        moved_to[history[at].before] |= moved_to[at];

    int kept = 0;
    moved_to[NONE] = NONE;
    for (int at = 0; at < count; at++) {
        if (!moved_to[at])
            continue;
        history[kept] = history[at];
        history[kept].before = moved_to[history[at].before];
        moved_to[at] = kept++;
    }
    for (int at = 0; at < roots; at++)
        *root_link(parser, at) = moved_to[*root_link(parser, at)];
    g_array_set_size(parser->history, (guint)kept);
}

static void trace_back(const Parser *parser, uint16_t *copy)
{
    memset(copy, 0, (size_t)parser->size * sizeof *copy);
    for (int end = parser->places[parser->size].literal_start; end > 0;) {
        Match match = parser->places[end].by_match.match;
        for (;; match = g_array_index(parser->history, Match, match.before)) {
            for (int place = match.start; place < match.end; place++)
                copy[place] = (uint16_t)match.offset;
            if (match.before == NONE)
                break;
        }
        end = parser->places[match.start].literal_start;
    }
}

void KERNEL(zx0_parse)(const uint8_t *data, int size, uint16_t *copy)
{
    int offset_room = MIN(size, ZX0_MAX_OFFSET) + ZX0_PADDING;
    g_autofree Place *places = g_new0(Place, size + 1);
    g_autofree Offset *offsets = g_new0(Offset, offset_room);
    g_autofree uint8_t *may_repeat = g_new0(uint8_t, offset_room);
    g_autoptr(GArray) history = g_array_new(FALSE, FALSE, sizeof(Match));
    Parser parser = {
        data, size, places, offsets, may_repeat + offset_room, history, .literal_start_count = 1};
    g_autofree int *chains = size > LARGE ? g_new0(int, (1 << HASH_BITS) + size) : NULL;
    parser.searched = chains ? NEAR : ZX0_MAX_OFFSET;
    parser.latest = chains;
    parser.earlier = chains ? chains + (1 << HASH_BITS) : NULL;
    for (int place = 1; place <= size; place++)
        places[place].by_match.bits = UNREACHED;

    guint history_limit = HISTORY_PER_BYTE * (guint)size;

    // A stream begins as if a match with offset 1 had just ended.
    offsets[1].last.match = (Match){.offset = 1, .before = NONE};
    parser.may_repeat[-1] = 1;
    for (int place = 1; place < size; place++) {
        settle(&parser, place);
        finish_streaks(&parser, place);
        begin_streaks(&parser, place);
        if (chains)
            begin_far_streaks(&parser, place);
        offer_new_matches(&parser, place);
        if (history->len > history_limit) {
            forget_dead_ends(&parser);
            history_limit = 2 * history->len + HISTORY_PER_BYTE * (guint)size;
        }
    }
    settle(&parser, size);
    trace_back(&parser, copy);
}
