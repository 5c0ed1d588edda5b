#include "lib/pack/pixel/quick.h"
#include "tests/support.h"

static const Packer *const packers[] = {&pixel_packer, &pixel_quick_packer};

// Any bytes are a picture, once the nibbles that the VIC-II does not see are cleared.
static GBytes *random_picture(Random *random)
{
    int cells = PIXEL_COLUMNS * (1 + random_below(random, 3));
    bool is_hires = random_one_in(random, 2);
    size_t size;
    uint8_t *bytes =
        g_bytes_unref_to_data(sample_bytes(random, is_hires ? 9 * cells : 10 * cells + 1), &size);
    for (size_t at = 9 * (size_t)cells; at < size; at++)
        bytes[at] &= 15;
    return g_bytes_new_take(bytes, size);
}

static int shown_colour(GBytes *plain, int cell, int line, int x)
{
    PixelPicture picture;
    ck_assert(pixel_picture_of(plain, &picture));
    int byte = picture.bitmap[8 * cell + line];
    int screen = picture.screen[cell];
    if (picture.is_hires)
        return byte << x & 0x80 ? screen >> 4 : screen & 15;
    const int colours[] = {picture.background, screen >> 4, screen & 15, picture.colours[cell]};
    return colours[byte >> (6 - x / 2 * 2) & 3];
}

START_TEST(pictures_survive)
{
    Random random = {(uint64_t)_i};
    for (int sample = 0; sample < 20; sample++) {
        g_autoptr(GBytes) plain = random_picture(&random);
        size_t size = g_bytes_get_size(plain);
        g_autoptr(GBytes) packed = packers[_i]->pack(plain, NULL);
        g_autoptr(GBytes) unpacked = packers[_i]->unpack(packed, size, NULL);
        ck_assert(unpacked && g_bytes_get_size(unpacked) == size);
        ck_assert_ptr_null(packers[_i]->unpack(packed, size - 1, NULL));
        ck_assert(packers[_i] == &pixel_packer || g_bytes_equal(plain, unpacked));
        int wrong = 0;
        for (int at = 0; at < 64 * (int)(size / (size % 2 ? 10 : 9)); at += 1 + random_below(&random, 15))
            wrong += shown_colour(plain, at / 64, at / 8 % 8, at % 8) !=
                     shown_colour(unpacked, at / 64, at / 8 % 8, at % 8);
        ck_assert_int_eq(wrong, 0);
    }
}

START_TEST(damage_is_refused)
{
    Random random = {(uint64_t)_i};
    for (int sample = 0; sample < 4; sample++) {
        g_autoptr(GBytes) plain = random_picture(&random);
        g_autoptr(GBytes) packed = packers[_i]->pack(plain, NULL);
        ck_assert_ptr_null(packers[1 - _i]->unpack(packed, MAX_UNPACKED_BYTES, NULL));
        for (int trial = 0; trial < 100; trial++) {
            g_autoptr(GBytes) damaged = damaged_bytes(&random, packed);
            g_autoptr(GBytes) unpacked = packers[_i]->unpack(damaged, MAX_UNPACKED_BYTES, NULL);
            ck_assert(!unpacked || g_bytes_equal(damaged, packed));
        }
    }
}

START_TEST(other_sizes_are_refused)
{
    static const size_t sizes[] = {
        0, 1, 359, 400, 402, 9001, 10000, 360 * (PIXEL_MAX_ROWS + 1), 400 * (PIXEL_MAX_ROWS + 1) + 1};
    for (size_t at = 0; at < G_N_ELEMENTS(sizes); at++) {
        g_autoptr(GBytes) plain = g_bytes_new_take(g_malloc0(sizes[at]), sizes[at]);
        ck_assert_ptr_null(packers[_i]->pack(plain, NULL));
    }
}

// The search steers by these prices.
START_TEST(a_fitted_model_knows_what_it_costs)
{
    enum {
        SYMBOLS = 20000
    };
    Random random = {(uint64_t)_i};
    g_autofree int *scenes = g_new(int, SYMBOLS);
    SymbolTable counts[QUICK_CONTEXTS] = {0};
    for (int at = 0; at < SYMBOLS; at++) {
        int context = random_below(&random, 1 + random_below(&random, QUICK_CONTEXTS));
        int symbol = random_one_in(&random, 1 + context % 9) ? random_below(&random, QUICK_SYMBOLS)
                                                             : context / 3 % QUICK_SYMBOLS;
        scenes[at] = context * QUICK_SYMBOLS + count_symbol(counts, context, symbol);
    }
    Ranking rankings[QUICK_CONTEXTS];
    SymbolTable costs[QUICK_CONTEXTS];
    int bits = rankings_fit(counts, QUICK_CONTEXTS, rankings, costs);
    g_autoptr(GByteArray) written = g_byte_array_new();
    Coder coder = {written};
    rankings_code(&coder, rankings, QUICK_CONTEXTS);
    for (int at = 0; at < SYMBOLS; at++)
        ranking_code_symbol(&coder, &rankings[scenes[at] / QUICK_SYMBOLS], scenes[at] % QUICK_SYMBOLS);
    ck_assert_int_lt(abs((int)coder.position - bits), bits / 50);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pictures_survive, 0, 2);
    tcase_add_loop_test(tests, damage_is_refused, 0, 2);
    tcase_add_loop_test(tests, other_sizes_are_refused, 0, 2);
    tcase_add_loop_test(tests, a_fitted_model_knows_what_it_costs, 0, 3);
}
