// Each vector lane follows one offset and has two states: inside a match with that offset, and inside
// literals that could be followed by a repeat of it. All lanes advance a byte at a time, without branches.
#include "lib/search/window.h"

#include "lib/vector.h"

#include <glib.h>

// A state's value is its cost in bits times UNIT, plus a tag that names it. So the least value also says
// which state is cheapest.
enum {
    LITERALS_TAG = LANE_COUNT,
    UNIT = 2 * LANE_COUNT,
    TAG_MASK = UNIT - 1,
    UNREACHED = LANE_MAX,
    ALL_LANES = (1 << LANE_COUNT) - 1,
    LONGEST_MIN_MATCH = 4,
    HEADROOM = 64,    // bits; states a few bytes back may be cheaper than the present ones by this much
    FIRST_SLACK = 16, // bits by which a lane may trail the best and still be kept, if there is room
    MOST_LANES_KEPT = 8
};

typedef struct {
    uint16_t offsets[LANE_COUNT];
    uint16_t match[LANE_COUNT], literals[LANE_COUNT];
    uint16_t match_count[LANE_COUNT], literal_count[LANE_COUNT]; // as CountCost counts
    uint16_t equal_run[LANE_COUNT];
    int cheapest[LONGEST_MIN_MATCH + WINDOW_CHUNK]; // values without tags, at the bytes before and in a chunk
    int base;                                       // bits to add to every state
    uint32_t free_lanes;
} Frontier;

static const uint16_t lane_numbers[LANE_COUNT] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// Starts in lane 0, inside the token that precedes the window.
static inline void enter(Frontier *front, const Parse *parse, int start)
{
    const Token *token = &parse->tokens[start - 1];
    TokenKind kind = token->kind;
    int length = start - token->start;
    int min_match = parse->model->min_match;
    Lanes first = lanes_equal(lanes_load(lane_numbers), lanes_of(0));
    Lanes in_literals = lanes_and(first, lanes_of(kind == TOKEN_LITERALS ? LANE_MAX : 0));
    Lanes in_match = lanes_unless(in_literals, first);
    if (start == 0) { // the first literal then pays for its run
        in_match = first;
        in_literals = lanes_of(0);
    }
    int count = kind == TOKEN_MATCH ? length - min_match + 1 : length;
    lanes_store(front->offsets, lanes_and(first, lanes_of(token->offset)));
    lanes_store(front->match, lanes_pick(in_match, lanes_of(0), lanes_of(UNREACHED)));
    lanes_store(front->literals, lanes_pick(in_literals, lanes_of(LITERALS_TAG), lanes_of(UNREACHED)));
    lanes_store(front->match_count, lanes_of(MIN(count, LANE_MAX)));
    lanes_store(front->literal_count, lanes_of(MIN(count, LANE_MAX)));
    lanes_store(front->equal_run, lanes_of(0));
    memset(front->cheapest, 0, LONGEST_MIN_MATCH * sizeof(int));
    front->base = start ? parse_token_bits(parse, kind, token->offset, length) : 0;
    front->free_lanes = ALL_LANES & ~1U;
}

// Gives each offset a lane, until they run out.
static inline void admit(Frontier *front, const uint16_t *offsets, int count)
{
    Lanes held = lanes_load(front->offsets);
    Lanes numbers = lanes_load(lane_numbers);
    uint32_t free_lanes = front->free_lanes;
    for (int at = 0; at < count; at++) {
        Lanes offset = lanes_of(offsets[at]);
        uint32_t known = lanes_flags(lanes_equal(held, offset));
        int lane = known ? LANE_COUNT : lowest_bit(free_lanes | 1U << LANE_COUNT);
        held = lanes_pick(lanes_equal(numbers, lanes_of(lane)), offset, held);
        free_lanes &= ~(1U << lane);
    }
    lanes_store(front->offsets, held);
    front->free_lanes = free_lanes;
}

static inline void choose_offsets(Frontier *front, const Parse *parse, const Window *window, int start,
                                  int end)
{
    uint16_t offsets[MAX_SOURCES];
    int count = 0;
    for (int place = start; place <= end && place < parse->size; place = parse->tokens[place].end) {
        offsets[count] = parse->tokens[place].offset;
        count += parse->tokens[place].kind == TOKEN_MATCH || place == start;
    }
    offsets[count++] = 1;
    admit(front, offsets, count);

    for (const Spot *spot = window->spots; spot < window->spots + window->spot_count && spot->start <= end;
         spot++) {
        if (spot->end <= start)
            continue;
        offsets[0] = (uint16_t)spot->offset;
        count = spot->offset
                    ? 1
                    : KERNEL(find_sources)(parse, MAX(spot->start, start), MIN(spot->end, end), offsets);
        admit(front, offsets, count);
    }
}

// Frees the lanes that have fallen behind, and keeps the values small.
static inline void begin_next_chunk(Frontier *front, int min_match)
{
    Lanes match = lanes_load(front->match);
    Lanes literals = lanes_load(front->literals);
    Lanes run = lanes_load(front->equal_run);
    Lanes value = lanes_min(match, literals);
    Lanes none = lanes_of(0);
    int least = lanes_least(value);
    Lanes starting =
        lanes_unless(lanes_equal(run, none), lanes_equal(lanes_subtract(run, lanes_of(min_match - 1)), none));
    Lanes kept;
    for (int slack = FIRST_SLACK * UNIT;; slack /= 4) {
        kept = lanes_or(starting, lanes_equal(lanes_subtract(value, lanes_of(least + slack)), none));
        if (slack == 0 || count_bits(lanes_flags(kept)) <= 2 * MOST_LANES_KEPT)
            break;
    }

    int *history = front->cheapest;
    memcpy(history, history + WINDOW_CHUNK, LONGEST_MIN_MATCH * sizeof(int));
    int drop = MAX(least / UNIT - HEADROOM, 0);
    for (int back = 0; back < LONGEST_MIN_MATCH; back++)
        history[back] -= drop * UNIT;
    front->base += drop;
    Lanes unreached = lanes_of(UNREACHED);
    Lanes lower = lanes_of(drop * UNIT);
    Lanes match_kept = lanes_unless(lanes_equal(match, unreached), kept);
    Lanes literals_kept = lanes_unless(lanes_equal(literals, unreached), kept);
    lanes_store(front->match, lanes_pick(match_kept, lanes_subtract(match, lower), unreached));
    lanes_store(front->literals, lanes_pick(literals_kept, lanes_subtract(literals, lower), unreached));
    lanes_store(front->equal_run, lanes_and(kept, run));
    lanes_store(front->offsets, lanes_and(kept, lanes_load(front->offsets)));
    uint32_t flags = lanes_flags(kept);
    front->free_lanes = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        front->free_lanes |= (~flags >> 2 * lane & 1) << lane;
}

// What it costs to raise each lane's count from `old` to `new`, one higher.
static inline Lanes count_step(const CountCost *cost, bool gamma, Lanes first_step, Lanes old, Lanes new)
{
    if (gamma)
        return lanes_and(lanes_equal(lanes_and(old, new), lanes_of(0)), lanes_of(cost->doubling * UNIT));
    return lanes_or(
        lanes_and(lanes_equal(new, lanes_of(cost->steps[0].count)), first_step),
        lanes_and(lanes_equal(new, lanes_of(cost->steps[1].count)), lanes_of(cost->steps[1].bits * UNIT)));
}

// The main loop. For one offset, at byte i, it is this recurrence over costs in bits:
//
//     match[i]    = unreached if data[i] != data[i - offset], else the least of
//                     match[i - 1] + what one more byte adds to the length's code      (it goes on)
//                     literals[i - 1] + a repeat of one byte                           (the offset is reused)
//                     cheapest[i - min_match] + the offset + the shortest length       (it is opened, if the
//                                                                                       last min_match bytes
//                                                                                       agree)
//     literals[i] = the least of
//                     literals[i - 1] + a byte + what it adds to the run's code        (it goes on)
//                     match[i - 1] + a run of one byte                                 (it begins)
//     cheapest[i] = the least match[i] or literals[i] of any offset
//
// A state keeps only the length of its cheapest path, so the result is very nearly, not exactly, the
// shortest. The backtrace records which line won, and window_write follows it from the end.
//
// Always inlined, so that each value of `gamma` gets a loop of its own.
__attribute__((always_inline)) static inline void advance(Frontier *front, const Parse *parse, int start,
                                                          int length, Backtrace *steps, bool gamma)
{
    const CostModel model = *parse->model;
    uint16_t equal_bits[LANE_COUNT] = {0};
    uint16_t opening_values[LANE_COUNT] = {0};
    uint16_t first_steps[LANE_COUNT] = {0};
    for (uint32_t used = ~front->free_lanes & ALL_LANES; used; used &= used - 1) {
        int lane = lowest_bit(used);
        int offset = front->offsets[lane];
        int early = CLAMP(offset - start, 0, WINDOW_CHUNK); // bytes whose source would lie before the buffer
        const uint8_t *source = parse->data + MAX(start - offset, -WINDOW_CHUNK);
        equal_bits[lane] = (uint16_t)(bytes_equal(parse->data + start, source) >> early << early);
        opening_values[lane] =
            (uint16_t)((parse_offset_bits(parse, offset) + model.match_length.base) * UNIT + lane);
        if (!gamma)
            first_steps[lane] =
                (uint16_t)((model.match_length.steps[0].bits - cost_waived(&model, offset, INT_MAX)) * UNIT);
        steps[lane].lane_offset = (uint16_t)offset;
    }

    const Lanes none = lanes_of(0);
    const Lanes one = lanes_of(1);
    const Lanes opening = lanes_load(opening_values);
    const Lanes repeat_cost =
        lanes_of(model.repeat_bits ? cost_of_repeat(&model, 1) * UNIT - LITERALS_TAG : UNREACHED);
    const Lanes first_literal_cost = lanes_of(cost_of_literals(&model, 1) * UNIT + LITERALS_TAG);
    const Lanes literal_cost = lanes_of(model.literal_bits * UNIT);
    const Lanes match_step = lanes_load(first_steps);
    const Lanes literal_step = lanes_of(model.literal_run.steps[0].bits * UNIT);
    const Lanes too_short = lanes_of(model.min_match - 1);
    Lanes equal = lanes_load(equal_bits);
    Lanes match = lanes_load(front->match);
    Lanes literals = lanes_load(front->literals);
    Lanes match_count = lanes_load(front->match_count);
    Lanes literal_count = lanes_load(front->literal_count);
    Lanes run = lanes_load(front->equal_run);
    int *cheapest = front->cheapest + LONGEST_MIN_MATCH;

    for (int at = 0; at < length; at++) {
        Lanes differs = lanes_equal(lanes_and(equal, one), none);
        equal = lanes_halve(equal);
        run = lanes_unless(differs, lanes_add(run, one));

        Lanes longer = lanes_add(match_count, one);
        Lanes going_on =
            lanes_add(match, count_step(&model.match_length, gamma, match_step, match_count, longer));
        Lanes opened = lanes_or(lanes_add(lanes_of(cheapest[at - model.min_match]), opening),
                                lanes_equal(lanes_subtract(run, too_short), none));
        Lanes next_match = lanes_min(lanes_min(going_on, lanes_add(literals, repeat_cost)), opened);
        Lanes match_goes_on = lanes_equal(next_match, going_on);
        match_count = lanes_pick(match_goes_on, longer, one);

        longer = lanes_add(literal_count, one);
        going_on = lanes_add(lanes_add(literals, literal_cost),
                             count_step(&model.literal_run, gamma, literal_step, literal_count, longer));
        literals = lanes_min(going_on, lanes_add(match, first_literal_cost));
        Lanes literals_go_on = lanes_equal(literals, going_on);
        literal_count = lanes_pick(literals_go_on, longer, one);
        match = lanes_or(next_match, differs);

        int least = lanes_least(lanes_min(match, literals));
        cheapest[at] = least & ~TAG_MASK;
        steps[at].cheapest = (uint16_t)least;
        steps[at].match_goes_on = lanes_flags(match_goes_on);
        steps[at].match_is_new = lanes_flags(lanes_equal(next_match, opened));
        steps[at].literals_go_on = lanes_flags(literals_go_on);
    }
    lanes_store(front->match, match);
    lanes_store(front->literals, literals);
    lanes_store(front->match_count, match_count);
    lanes_store(front->literal_count, literal_count);
    lanes_store(front->equal_run, run);
}

static inline int growth_bits(const CountCost *cost, int count, int more)
{
    return count_cost_bits(cost, count + more) - count_cost_bits(cost, count);
}

// The least value once the literals after the window are paid for too.
static inline int leave_into_literals(const Frontier *front, const Parse *parse, int length,
                                      const Token *next)
{
    const CostModel *model = parse->model;
    // A repeat after them needs an offset of its own unless the lane's is the right one.
    int surcharge =
        next->kind == TOKEN_REPEAT ? parse_offset_bits(parse, next->offset) - model->repeat_bits : 0;
    int fresh = count_cost_bits(&model->literal_run, length);
    int least = INT_MAX;
    for (uint32_t used = ~front->free_lanes & ALL_LANES; used; used &= used - 1) {
        int lane = lowest_bit(used);
        int growth = growth_bits(&model->literal_run, front->literal_count[lane], length);
        int value = MIN(front->match[lane] + fresh * UNIT, front->literals[lane] + growth * UNIT);
        least = MIN(least, value + (front->offsets[lane] == next->offset ? 0 : surcharge * UNIT));
    }
    return least + length * model->literal_bits * UNIT;
}

// The least value once the rest of the match after the window is paid for too.
static inline int leave_into_match(const Frontier *front, const Parse *parse, int length, int offset,
                                   int cheapest)
{
    const CostModel *model = parse->model;
    int least = cheapest + UNIT * parse_token_bits(parse, TOKEN_MATCH, offset, MAX(length, model->min_match));
    uint32_t flags = lanes_flags(lanes_equal(lanes_load(front->offsets), lanes_of(offset)));
    if (flags) {
        int lane = lowest_bit(flags) / 2;
        int count = front->match_count[lane];
        int waived = cost_waived(model, offset, count + length) - cost_waived(model, offset, count);
        least = MIN(least,
                    front->match[lane] + UNIT * (growth_bits(&model->match_length, count, length) - waived));
        if (model->repeat_bits)
            least = MIN(least, front->literals[lane] + UNIT * cost_of_repeat(model, length));
    }
    return least;
}

int KERNEL(window_solve)(const Parse *parse, Window *window)
{
    Frontier front;
    enter(&front, parse, window->start);
    for (int start = window->start; start < window->end; start += WINDOW_CHUNK) {
        int length = MIN(window->end - start, WINDOW_CHUNK);
        if (start > window->start)
            begin_next_chunk(&front, parse->model->min_match);
        choose_offsets(&front, parse, window, start, start + length);
        Backtrace *steps = window->steps + (start - window->start);
        if (parse->model->match_length.doubling)
            advance(&front, parse, start, length, steps, true);
        else
            advance(&front, parse, start, length, steps, false);
    }

    const Token *after = &parse->tokens[window->end];
    int rest = after->end - window->end;
    int value = window->steps[window->end - window->start - 1].cheapest;
    if (after->kind != TOKEN_LITERALS)
        value = leave_into_match(&front, parse, rest, after->offset, value);
    else if (rest)
        value = leave_into_literals(&front, parse, rest, &parse->tokens[after->end]);
    window->last_state = value & TAG_MASK;

    int old_bits = parse->tokens[window->start - 1].bits;
    for (int place = parse->tokens[window->start - 1].end; place < after->end;
         place = parse->tokens[place].end)
        old_bits += parse->tokens[place].bits;
    return front.base + value / UNIT - old_bits;
}

void KERNEL(window_write)(Parse *parse, const Window *window)
{
    uint16_t *copy = parse->copy + window->start;
    const Backtrace *steps = window->steps;
    int state = window->last_state;
    for (int at = window->end - window->start - 1; at >= 0; at--) {
        int lane = state % LANE_COUNT;
        uint32_t flag = 1U << 2 * lane;
        if (state & LITERALS_TAG) {
            copy[at] = 0;
            state = steps[at].literals_go_on & flag ? state : lane;
            continue;
        }
        uint16_t offset = steps[at - at % WINDOW_CHUNK + lane].lane_offset;
        copy[at] = offset;
        if (steps[at].match_goes_on & flag)
            continue;
        if (steps[at].match_is_new & flag) {
            for (int more = 1; more < parse->model->min_match; more++)
                copy[--at] = offset;
            state = at ? steps[at - 1].cheapest & TAG_MASK : 0;
        } else {
            state = lane | LITERALS_TAG;
        }
    }
}
