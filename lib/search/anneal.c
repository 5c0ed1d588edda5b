// The sites are shared out among a fixed number of chains. Each chain has a whole copy of the buffer but
// moves only its own sites, and after each short round it takes over what the others did. So threads can work
// on one buffer, and the result does not depend on how many there are.
#include "lib/search/anneal.h"

#include "lib/parallel.h"
#include "lib/search/trial.h"

#include <glib.h>
#include <string.h>

enum {
    ROUND_WORK_PER_SITE = 40,
    FEWEST_ROUNDS = 8,
    ROUNDS_PER_REPARSE = 3,
    TRIALS_PER_VISIT = 4,
    SWEEPS_PER_TICK = 4,
    MEMORIES_PER_SITE = 32,
    REPARSE_SPAN = 200,
    CATCH_UP_SPAN = 16
};

typedef struct {
    Workbench *bench;
    Random random;
    int first_site, end_site;
    int64_t visits;
} Chain;

typedef struct {
    const SearchSpace *space;
    uint8_t *agreed; // the buffer with every chain's changes, as of the last round
    Chain chains[MAX_CHAINS];
    int round, heat;
    int64_t round_work; // for each site
} Annealer;

int estimate_bits(const CostModel *model, const uint8_t *data, int size)
{
    Workbench *bench = parsed_workbench_new(model, data, size, 1);
    int bits = bench->parse->bits;
    workbench_free(bench);
    return bits;
}

// Trials miss some matches, and this finds them. Its windows fall differently each time.
static void reparse_all(Chain *chain)
{
    ReparseFunction *reparse = KERNEL_PICK(reparse);
    int size = chain->bench->parse->size;
    int span = REPARSE_SPAN + random_below(&chain->random, REPARSE_SPAN / 2);
    for (int start = 0; start < size; start += span)
        reparse(chain->bench, start, MIN(start + span, size));
}

static void begin_chain(void *context, int number)
{
    Annealer *annealer = context;
    const SearchSpace *space = annealer->space;
    Chain *chain = &annealer->chains[number];
    *chain = (Chain){.bench = parsed_workbench_new(space->model, annealer->agreed, space->size,
                                                   space->site_count * MEMORIES_PER_SITE / space->chains),
                     .random = {(uint64_t)number},
                     .first_site = space->site_count * number / space->chains,
                     .end_site = space->site_count * (number + 1) / space->chains};
    reparse_all(chain);
}

static void catch_up(Chain *chain, const uint8_t *agreed)
{
    ForceFunction *force_edits = KERNEL_PICK(force_edits);
    Draft draft = {.data = chain->bench->parse->data};
    int size = chain->bench->parse->size;
    for (int place = 0; place < size;) {
        if (draft.data[place] == agreed[place]) {
            place++;
            continue;
        }
        for (int end = MIN(place + CATCH_UP_SPAN, size); place < end; place++)
            draft_write(&draft, place, agreed[place]);
        force_edits(chain->bench, &draft);
    }
}

// Sites are visited in turn, which keeps the data in the cache.
static void visit_sites(const Annealer *annealer, Chain *chain)
{
    const SearchSpace *space = annealer->space;
    Workbench *bench = chain->bench;
    TrialFunction *try_edits = KERNEL_PICK(try_edits);
    Draft draft = {.data = bench->parse->data};
    Random random = chain->random; // the chains lie side by side, and threads must not share a cache line
    Move move = {0, chain->first_site, chain->end_site, bench->parse, &random, &draft, KERNEL_PICK(respell)};
    int site_count = chain->end_site - chain->first_site;
    int64_t visits = chain->visits;
    for (int64_t enough = bench->work + annealer->round_work * site_count; bench->work < enough; visits++) {
        move.site = chain->first_site + (int)(visits % site_count);
        bench->time = (uint16_t)(visits / site_count / SWEEPS_PER_TICK);
        for (int trial = 0; trial < TRIALS_PER_VISIT; trial++) {
            space->move(space->context, &move);
            if (draft.count)
                try_edits(bench, &draft, random_allowance(&random, annealer->heat));
        }
        bench->work++;
    }
    chain->visits = visits;
    chain->random = random;
}

static void run_round(void *context, int number)
{
    Annealer *annealer = context;
    Chain *chain = &annealer->chains[number];
    catch_up(chain, annealer->agreed);
    if (annealer->round % ROUNDS_PER_REPARSE == 0)
        reparse_all(chain);
    visit_sites(annealer, chain);
}

// No two chains change the same bit, though they may share a byte.
static void merge_chains(Annealer *annealer)
{
    for (int place = 0; place < annealer->space->size; place++) {
        uint8_t changes = 0;
        for (int number = 0; number < annealer->space->chains; number++)
            changes |= annealer->chains[number].bench->parse->data[place] ^ annealer->agreed[place];
        annealer->agreed[place] ^= changes;
    }
}

int anneal(const SearchSpace *space, const Schedule *schedule, uint8_t *data)
{
    g_autofree uint8_t *agreed = g_memdup2(data, (size_t)space->size);
    int rounds = MAX(schedule->work_per_site / ROUND_WORK_PER_SITE, FEWEST_ROUNDS);
    Annealer annealer = {.space = space, .agreed = agreed, .round_work = schedule->work_per_site / rounds};
    parallel_for(space->chains, schedule->threads, begin_chain, &annealer);
    const Parse *parse = annealer.chains[0].bench->parse;
    int first_bits = parse->bits;

    for (; annealer.round < rounds; annealer.round++) {
        int cooling = (schedule->first_heat - schedule->last_heat) * annealer.round / (rounds - 1);
        annealer.heat = schedule->first_heat - cooling;
        parallel_for(space->chains, schedule->threads, run_round, &annealer);
        merge_chains(&annealer);
        if (schedule->listener)
            host_progress(schedule->listener, annealer.round + 1, rounds);
    }

    // Very regular art can lose more to the heat than it wins back.
    catch_up(&annealer.chains[0], agreed);
    int bits = MIN(parse->bits, first_bits);
    if (bits < first_bits)
        memcpy(data, agreed, (size_t)space->size);
    for (int number = 0; number < space->chains; number++)
        workbench_free(annealer.chains[number].bench);
    return bits;
}
