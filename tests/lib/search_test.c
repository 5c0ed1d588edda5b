#include "lib/pack/packer.h"
#include "lib/search/anneal.h"
#include "lib/search/trial.h"
#include "tests/support.h"

#include <string.h>

static const Packer *const packers[] = {&zx0_packer,     &lz4_packer,      &zstd_packer,
                                        &sparkle_packer, &exomizer_packer, &tscrunch_packer};

// Checks every copy, and prices the parse from `copy` alone.
static int audit(const Parse *parse)
{
    const CostModel *model = parse->model;
    int bits = 0;
    int last_offset = 1;
    for (int start = 0, end; start < parse->size; start = end) {
        int offset = parse->copy[start];
        for (end = start; end < parse->size && parse->copy[end] == offset; end++)
            if (offset > end || parse->data[end] != parse->data[end - offset])
                ck_abort_msg("byte %d is not a copy", end);
        bool repeats = offset == last_offset && model->repeat_bits;
        if (offset && !repeats && end - start < model->min_match)
            ck_abort_msg("the match at %d is too short", start);
        if (offset == 0)
            bits += cost_of_literals(model, end - start);
        else if (repeats)
            bits += cost_of_repeat(model, end - start);
        else
            bits += model->offset_bits(offset) + cost_of_match_length(model, offset, end - start);
        last_offset = offset ? offset : last_offset;
    }
    return bits;
}

static void scribble(Random *random, Draft *draft, int size)
{
    for (int patches = 1 + random_below(random, 3); patches; patches--) {
        int place = random_below(random, size);
        int source = random_below(random, size);
        for (int length = 1 + random_below(random, 9); length && MAX(place, source) < size; length--)
            draft_write(draft, place++, draft->data[source++]);
    }
}

START_TEST(parse_stays_valid_and_exactly_priced)
{
    Random random = {(uint64_t)_i};
    int size = 20 + random_below(&random, 1500);
    g_autoptr(GBytes) bytes = sample_bytes(&random, size);
    Workbench *bench = parsed_workbench_new(packers[(size_t)_i % G_N_ELEMENTS(packers)]->cost_model,
                                            g_bytes_get_data(bytes, NULL), size, 256);
    g_autofree uint8_t *before = g_malloc((size_t)size);
    int kept = 0;
    for (int trial = 0; trial < 1500; trial++) {
        Draft draft = {.data = bench->parse->data};
        memcpy(before, draft.data, (size_t)size);
        scribble(&random, &draft, size);
        if (trial % 10 == 0)
            KERNEL_PICK(force_edits)(bench, &draft);
        else if (KERNEL_PICK(try_edits)(bench, &draft, 40))
            kept++;
        else
            ck_assert_mem_eq(draft.data, before, (size_t)size);
        ck_assert_int_eq(audit(bench->parse), bench->parse->bits);
    }
    ck_assert_int_gt(kept, 0);
    workbench_free(bench);
}

START_TEST(forced_edit_mends_more_copies_than_there_are_spots)
{
    enum {
        COPIES = 2 * MAX_SPOTS,
        PERIOD = 8
    };
    static const uint8_t data[COPIES * PERIOD] = {0};
    Workbench *bench = parsed_workbench_new(zx0_packer.cost_model, data, sizeof data, 16);
    for (int place = PERIOD; place < COPIES * PERIOD; place++)
        bench->parse->copy[place] = (uint16_t)(place - place % PERIOD);
    parse_note_copies(bench->parse, 0, sizeof data);
    Draft draft = {.data = bench->parse->data};
    draft_write(&draft, 3, 1);
    KERNEL_PICK(force_edits)(bench, &draft);
    ck_assert_int_eq(bench->parse->data[3], 1);
    ck_assert_int_eq(audit(bench->parse), bench->parse->bits);
    workbench_free(bench);
}

// A site is four bytes that mean the same when all are inverted.
static void invert_site(const void *context, const Move *move)
{
    for (int place = 4 * move->site; place < 4 * move->site + 4; place++)
        draft_write(move->draft, place, (uint8_t)~move->draft->data[place]);
}

enum {
    SITES = 300,
    SIZE = 4 * SITES
};

static void anneal_inversions(const CostModel *model, int threads, uint8_t *data)
{
    SearchSpace space = {model, SIZE, SITES, invert_site, NULL, 2};
    anneal(&space, &(Schedule){300, 60, 4, .threads = threads}, data);
}

START_TEST(annealing_finds_hidden_repeats_whatever_the_threads_and_kernels)
{
    const CostModel *model = packers[_i]->cost_model;
    Random random = {9};
    uint8_t words[40][4];
    for (size_t at = 0; at < sizeof words; at++)
        words[at / 4][at % 4] = (uint8_t)random_next(&random);
    uint8_t start[SIZE];
    for (int site = 0; site < SITES; site++) {
        const uint8_t *word = words[random_below(&random, G_N_ELEMENTS(words))];
        int inversion = random_one_in(&random, 2) ? 255 : 0;
        for (int at = 0; at < 4; at++)
            start[4 * site + at] = (uint8_t)(word[at] ^ inversion);
    }

    uint8_t results[3][SIZE];
    for (int run = 0; run < 3; run++) {
        use_portable_kernels(run == 2);
        anneal_inversions(model, 1 + run, memcpy(results[run], start, SIZE));
        ck_assert_mem_eq(results[run], results[0], SIZE);
    }
    ck_assert_int_lt(estimate_bits(model, results[0], SIZE), estimate_bits(model, start, SIZE) * 97 / 100);
    for (int place = 0; place < SIZE; place++)
        ck_assert_int_eq(results[0][place] ^ start[place], results[0][place & ~3] ^ start[place & ~3]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, parse_stays_valid_and_exactly_priced, 0, 36);
    tcase_add_test(tests, forced_edit_mends_more_copies_than_there_are_spots);
    tcase_add_loop_test(tests, annealing_finds_hidden_repeats_whatever_the_threads_and_kernels, 0, 3);
}
