#include "lib/pack/zx0.h"
#include "lib/search/anneal.h"
#include "tests/support.h"

#include <string.h>

static const Packer *const packers[] = {&zx0_packer, &lz4_packer, &zstd_packer, &no_packer};

static void assert_round_trip(const Packer *packer, GBytes *plain)
{
    size_t size = g_bytes_get_size(plain);
    g_autoptr(GBytes) packed = packer->pack(plain, NULL);
    g_autoptr(GBytes) unpacked = packer->unpack(packed, size, NULL);
    ck_assert_msg(unpacked && g_bytes_equal(plain, unpacked), "%s, %zu bytes", packer->name, size);
    ck_assert_ptr_null(packer->unpack(packed, size - 1, NULL));
}

START_TEST(packers_round_trip)
{
    Random random = {(uint64_t)_i};
    for (int sample = 0; sample < 60; sample++) {
        g_autoptr(GBytes) plain =
            sample_bytes(&random, 1 + random_below(&random, 2 << random_below(&random, 12)));
        assert_round_trip(packers[_i], plain);
    }
}

START_TEST(zx0_reaches_its_farthest_offset_and_no_farther)
{
    Random random = {1};
    int offset = ZX0_MAX_OFFSET + _i;
    int size = offset + 500;
    uint8_t *bytes = g_malloc((size_t)size);
    for (int at = 0; at < size; at++)
        bytes[at] = at < offset ? (uint8_t)random_next(&random) : bytes[at - offset];
    g_autoptr(GBytes) plain = g_bytes_new_take(bytes, (size_t)size);
    g_autoptr(GBytes) packed = zx0_pack(plain, NULL);
    ck_assert_int_eq(g_bytes_get_size(packed) < (size_t)offset + 100, offset == ZX0_MAX_OFFSET);
    assert_round_trip(&zx0_packer, plain);
}

START_TEST(zx0_writes_the_documented_bits)
{
    // One literal (1), a repeat (0) of three (011), a new offset (1) and the end mark.
    static const uint8_t expected[] = {0x9d, 'a', 0x55, 0x56};
    g_autoptr(GBytes) plain = g_bytes_new_static("aaaa", 4);
    g_autoptr(GBytes) packed = zx0_pack(plain, NULL);
    ck_assert_uint_eq(g_bytes_get_size(packed), sizeof expected);
    ck_assert_mem_eq(g_bytes_get_data(packed, NULL), expected, sizeof expected);
}

enum {
    TINY = 48,
    FAR_TOO_DEAR = 1 << 20
};

// The cheapest ZX0 stream, by trying every token at every place with every last offset.
static int fewest_zx0_bits(const uint8_t *data, int size)
{
    int after_match[TINY + 1][TINY];
    int after_literals[TINY + 1][TINY];
    for (int place = size; place >= 0; place--) {
        int fresh = place == size ? 0 : FAR_TOO_DEAR;
        for (int offset = 1; offset <= place && offset < size; offset++)
            for (int end = place + 1; end <= size && data[end - 1] == data[end - 1 - offset]; end++)
                if (end - place >= 2)
                    fresh = MIN(fresh, 9 + zx0_gamma_bits(end - place - 1) + after_match[end][offset]);
        for (int last = 1; last < size; last++) {
            int *from_match = &after_match[place][last];
            int *from_literals = &after_literals[place][last];
            *from_match = *from_literals = fresh;
            for (int end = place + 1; end <= size; end++)
                *from_match = MIN(*from_match, 1 + zx0_gamma_bits(end - place) + 8 * (end - place) +
                                                   after_literals[end][last]);
            for (int end = place + 1; last <= place && end <= size && data[end - 1] == data[end - 1 - last];
                 end++)
                *from_literals =
                    MIN(*from_literals, 1 + zx0_gamma_bits(end - place) + after_match[end][last]);
        }
    }
    return after_match[0][1] - 1 + 18; // no bit before the first literals, and the end mark
}

START_TEST(zx0_is_as_small_as_an_exhaustive_search)
{
    Random random = {7};
    size_t ours = 0;
    size_t least = 0;
    for (int sample = 0; sample < 300; sample++) {
        g_autoptr(GBytes) plain = sample_bytes(&random, TINY);
        g_autoptr(GBytes) packed = zx0_pack(plain, NULL);
        ours += g_bytes_get_size(packed);
        least += (size_t)(fewest_zx0_bits(g_bytes_get_data(plain, NULL), TINY) + 7) / 8;
    }
    ck_assert_uint_ge(ours, least);
    ck_assert_uint_le(ours, least + least / 2000);
}

START_TEST(zx0_kernels_agree)
{
    Random random = {(uint64_t)_i};
    g_autoptr(GBytes) plain = sample_bytes(&random, _i % 2 ? 9000 : 50000); // both ways of searching
    use_portable_kernels(true);
    g_autoptr(GBytes) portable = zx0_pack(plain, NULL);
    use_portable_kernels(false);
    g_autoptr(GBytes) fastest = zx0_pack(plain, NULL);
    ck_assert(g_bytes_equal(portable, fastest));
    assert_round_trip(&zx0_packer, plain);
}

START_TEST(damaged_data_is_refused_or_stays_within_the_limit)
{
    Random random = {3};
    int refused = 0;
    g_autoptr(GBytes) plain = sample_bytes(&random, 2000);
    g_autoptr(GBytes) packed = packers[_i]->pack(plain, NULL);
    for (int sample = 0; sample < 2000; sample++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) damaged = damaged_bytes(&random, packed);
        g_autoptr(GBytes) unpacked = packers[_i]->unpack(damaged, 2000, &error);
        ck_assert(unpacked ? g_bytes_get_size(unpacked) <= 2000 : error != NULL);
        refused += unpacked == NULL;
    }
    ck_assert_int_gt(refused, 200);
}

START_TEST(cost_models_predict_the_packed_size)
{
    Random random = {5};
    int predicted = 0;
    int real = 0;
    for (int sample = 0; sample < 30; sample++) {
        g_autoptr(GBytes) plain = sample_bytes(&random, 4000);
        g_autoptr(GBytes) packed = packers[_i]->pack(plain, NULL);
        predicted += estimate_bits(packers[_i]->cost_model, g_bytes_get_data(plain, NULL), 4000) / 8;
        real += (int)g_bytes_get_size(packed);
    }
    // Zstandard's entropy coding is only roughly modelled.
    ck_assert_int_lt(ABS(predicted - real), real * (packers[_i] == &zstd_packer ? 30 : 10) / 100);
}

static int blocks_of_noise(int size, int period)
{
    Random random = {0};
    uint8_t *bytes = g_malloc((size_t)size);
    for (int at = 0; at < size; at++)
        bytes[at] = at < period ? (uint8_t)random_next(&random) : bytes[at - period];
    g_autoptr(GBytes) noise = g_bytes_new_take(bytes, (size_t)size);
    return sparkle_packer.predict(noise) / DISK_BLOCK;
}

START_TEST(sparkle_prediction_follows_the_bit_costs)
{
    // One literal (9 bits), 14 matches of 255 bytes and one of 173 (24 bits each, and 1 after each), and the
    // boundary.
    g_autoptr(GBytes) blank = g_bytes_new_take(g_malloc0(3744), 3744);
    ck_assert_int_eq(sparkle_packer.predict(blank), (9 + 15 * 24 + 15 + 40) * DISK_BLOCK / 2021);

    // Nothing matches: a block holds 251 bytes.
    ck_assert_int_eq(blocks_of_noise(2530, 2530), 10);
}

START_TEST(sparkle_copies_from_earlier_tracks_but_not_from_other_blocks)
{
    ck_assert_int_eq(blocks_of_noise(800, 400), 3);
    // The second track begins after 3.5 blocks or 15.5, and from there a copy takes 33 bits for 255 bytes.
    ck_assert_int_eq(blocks_of_noise(12000, 500), 10);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, packers_round_trip, 0, 4);
    tcase_add_loop_test(tests, zx0_reaches_its_farthest_offset_and_no_farther, 0, 2);
    tcase_add_test(tests, sparkle_prediction_follows_the_bit_costs);
    tcase_add_test(tests, sparkle_copies_from_earlier_tracks_but_not_from_other_blocks);
    tcase_add_test(tests, zx0_writes_the_documented_bits);
    tcase_add_test(tests, zx0_is_as_small_as_an_exhaustive_search);
    tcase_add_loop_test(tests, zx0_kernels_agree, 0, 6);
    tcase_add_loop_test(tests, damaged_data_is_refused_or_stays_within_the_limit, 0, 3);
    tcase_add_loop_test(tests, cost_models_predict_the_packed_size, 0, 3);
}
