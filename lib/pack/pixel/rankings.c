// The model of --packer pixel-quick. It is sent and not learnt, so the decoder has nothing to update.
#include "lib/pack/pixel/quick.h"

#include <string.h>

enum {
    RANKS = QUICK_SYMBOLS - 1,
    FIRST_BITS = 2,
    ORDER_BITS = 3,
    ORDERS = 6,
    MOST_DOUBTS = 8,
    RANKING_BITS = FIRST_BITS + 3 + 2 + 1 + ORDER_BITS,
    LONGEST_RUN = 24 // of contexts in use that are tried with one ranking
};

// By rank and doubt, the part of the range that a miss gets. They are even, which keeps the range odd.
static const uint8_t widths[RANKS][MOST_DOUBTS] = {
    {2, 6, 14, 26, 44, 66, 92, 126}, {8, 28, 68, 126}, {22, 102}};

static int doubt_bits(int rank)
{
    return RANKS - rank;
}

static int symbol_at(const Ranking *ranking, int rank)
{
    // Each pair of neighbours here is one of the six orders.
    static const uint8_t steps[ORDERS + 1] = {1, 2, 3, 1, 3, 2, 1};
    int symbol = ranking->first;
    for (int step = 0; step < rank; step++)
        symbol ^= steps[ranking->order + step % 2];
    return symbol;
}

// A width counts half where it reaches below RANGE_HALF, which stands in for multiplying it by the range.
// The idea is from the Z-coder of Bottou, Howard and Bengio.
static int split_of(int range, int width)
{
    int split = range - width;
    return split < RANGE_HALF ? (split + RANGE_HALF) / 2 : split;
}

int ranking_code_symbol(Coder *coder, const Ranking *ranking, int symbol)
{
    int rank = 0;
    while (rank < RANKS && !coder_decide(coder, split_of(coder->range, widths[rank][ranking->doubts[rank]]),
                                         symbol == symbol_at(ranking, rank)))
        rank++;
    return symbol_at(ranking, rank);
}

void rankings_code(Coder *coder, Ranking *rankings, int contexts)
{
    for (Ranking *ranking = rankings; ranking < rankings + contexts; ranking++) {
        bool is_first = ranking == rankings;
        bool is_new = coder_bits(coder, 1, is_first || memcmp(ranking, ranking - 1, sizeof *ranking) != 0);
        if (!is_new && !is_first) {
            *ranking = ranking[-1];
            continue;
        }
        ranking->first = (uint8_t)coder_bits(coder, FIRST_BITS, ranking->first);
        for (int rank = 0; rank < RANKS; rank++)
            ranking->doubts[rank] = (uint8_t)coder_bits(coder, doubt_bits(rank), ranking->doubts[rank]);
        int order = coder_bits(coder, ORDER_BITS, ranking->order);
        coder->is_damaged |= !is_new || order >= ORDERS;
        ranking->order = (uint8_t)(order % ORDERS);
    }
    coder_start(coder);
}

// COST_PER_BIT * log2(value), a bit at a time: squaring doubles a logarithm.
static int exact_log2(int value)
{
    int log = highest_bit((uint32_t)value);
    uint64_t rest = (uint64_t)value << (30 - log);
    for (int unit = 1; unit < COST_PER_BIT; unit *= 2) {
        rest = rest * rest >> 30;
        log = 2 * log + (int)(rest >> 31);
        rest >>= rest >> 31;
    }
    return log;
}

typedef struct {
    int hit[RANKS][MOST_DOUBTS], miss[RANKS][MOST_DOUBTS];
} Prices;

// Means over the ranges, each of which turns up in inverse proportion to its size.
static Prices find_prices(void)
{
    int logs[2 * RANGE_HALF + 1] = {0};
    for (int size = 1; size <= 2 * RANGE_HALF; size++)
        logs[size] = exact_log2(size);
    Prices prices = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        for (int doubt = 0; doubt < 1 << doubt_bits(rank); doubt++) {
            int hits = 0;
            int misses = 0;
            int shares = 0;
            for (int range = RANGE_HALF + 1; range < 2 * RANGE_HALF; range += 2) {
                int split = split_of(range, widths[rank][doubt]);
                int share = 0x8000 / range;
                hits += share * (logs[range + 1] - logs[split + 1]);
                misses += share * (logs[range + 1] - logs[range - split]);
                shares += share;
            }
            prices.hit[rank][doubt] = hits / shares;
            prices.miss[rank][doubt] = misses / shares;
        }
    }
    return prices;
}

static void put_in_order(int *high, int *low)
{
    int most = MAX(*high, *low);
    *low = MIN(*high, *low);
    *high = most;
}

// Each key is a count with its symbol in the low bits.
static void sort_symbols(const int *counts, int *keys)
{
    for (int symbol = 0; symbol < QUICK_SYMBOLS; symbol++)
        keys[symbol] = counts[symbol] * QUICK_SYMBOLS + symbol;
    put_in_order(&keys[0], &keys[1]);
    put_in_order(&keys[2], &keys[3]);
    put_in_order(&keys[0], &keys[2]);
    put_in_order(&keys[1], &keys[3]);
    put_in_order(&keys[1], &keys[2]);
}

// Returns what the symbols cost with the best doubts, and sets those.
static int64_t choose_doubts(const Prices *prices, const int *keys, uint8_t *doubts)
{
    int64_t total = 0;
    int64_t misses = keys[RANKS] / QUICK_SYMBOLS;
    for (int rank = RANKS - 1; rank >= 0; rank--) {
        int64_t hits = keys[rank] / QUICK_SYMBOLS;
        int64_t least = INT64_MAX;
        for (int doubt = 0; doubt < 1 << doubt_bits(rank); doubt++)
            least = MIN(least,
                        (hits * prices->hit[rank][doubt] + misses * prices->miss[rank][doubt]) * MOST_DOUBTS +
                            doubt);
        doubts[rank] = (uint8_t)(least % MOST_DOUBTS);
        total += least / MOST_DOUBTS;
        misses += hits;
    }
    return total;
}

static Ranking ranking_for(const Prices *prices, const int *counts)
{
    int keys[QUICK_SYMBOLS];
    sort_symbols(counts, keys);
    Ranking ranking = {(uint8_t)(keys[0] % QUICK_SYMBOLS)};
    choose_doubts(prices, keys, ranking.doubts);
    while (symbol_at(&ranking, 1) != keys[1] % QUICK_SYMBOLS ||
           symbol_at(&ranking, 2) != keys[2] % QUICK_SYMBOLS)
        ranking.order++;
    return ranking;
}

static void price_symbols(const Prices *prices, const Ranking *ranking, int *costs)
{
    for (int rank = 0, misses = 0; rank <= RANKS; rank++) {
        costs[symbol_at(ranking, rank)] =
            misses + (rank < RANKS ? prices->hit[rank][ranking->doubts[rank]] : 0);
        misses += rank < RANKS ? prices->miss[rank][ranking->doubts[rank]] : 0;
    }
}

// The cheapest way to rank the contexts before some place, and its last run.
typedef struct {
    int64_t cost;
    int start;
    SymbolTable counts;
} Run;

// A context can have the ranking of the one before for a single bit, so this cuts them into runs, by shortest
// path.
int rankings_fit(SymbolTable *counts, int contexts, Ranking *rankings, SymbolTable *costs)
{
    Prices prices = find_prices();
    Run best[QUICK_CONTEXTS + 1] = {{0}};
    for (int end = 1; end <= contexts; end++) {
        Run run = {0};
        best[end].cost = INT64_MAX;
        int left = LONGEST_RUN;
        for (run.start = end - 1; run.start >= 0 && left; run.start--) {
            const int *more = counts[run.start];
            bool is_unused = !(more[0] | more[1] | more[2] | more[3]);
            if (is_unused && run.start > 0)
                continue;
            left--;
            for (int symbol = 0; symbol < QUICK_SYMBOLS; symbol++)
                run.counts[symbol] += more[symbol];
            int keys[QUICK_SYMBOLS];
            uint8_t doubts[RANKS];
            sort_symbols(run.counts, keys);
            run.cost = best[run.start].cost + (int64_t)RANKING_BITS * COST_PER_BIT +
                       choose_doubts(&prices, keys, doubts);
            if (run.cost < best[end].cost)
                best[end] = run;
        }
    }
    for (int end = contexts; end > 0; end = best[end].start) {
        Ranking ranking = ranking_for(&prices, best[end].counts);
        for (int context = best[end].start; context < end; context++) {
            rankings[context] = ranking;
            price_symbols(&prices, &ranking, costs[context]);
        }
    }
    return (int)(best[contexts].cost / COST_PER_BIT) + contexts;
}
