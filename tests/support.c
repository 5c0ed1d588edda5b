#include "tests/support.h"

#include <stdlib.h>

GBytes *sample_bytes(Random *random, int size)
{
    uint8_t *bytes = g_malloc((size_t)size);
    int alphabet = 2 << random_below(random, 8);
    int longest = 2 << random_below(random, 9);
    for (int at = 0; at < size;) {
        int reach = 2 << random_below(random, 16);
        int offset = random_one_in(random, 3) ? 0 : random_below(random, MIN(at, reach) + 1);
        int length = 1 + random_below(random, longest);
        for (; length && at < size; length--, at++)
            bytes[at] = offset && !random_one_in(random, 40) ? bytes[at - offset]
                                                             : (uint8_t)random_below(random, alphabet);
    }
    return g_bytes_new_take(bytes, (size_t)size);
}

GBytes *damaged_bytes(Random *random, GBytes *bytes)
{
    int size = (int)g_bytes_get_size(bytes);
    int kept = random_one_in(random, 4) ? 1 + random_below(random, size) : size;
    uint8_t *copy = g_memdup2(g_bytes_get_data(bytes, NULL), (size_t)kept);
    for (int changes = 1 + random_below(random, 3); changes; changes--) {
        int place = random_below(random, random_one_in(random, 2) ? MIN(kept, 64) : kept);
        copy[place] ^= (uint8_t)(1 << random_below(random, 8));
    }
    return g_bytes_new_take(copy, (size_t)kept);
}

void use_portable_kernels(bool portable)
{
    g_setenv("BEAMKIT_PORTABLE", portable ? "1" : "0", TRUE);
}

int main(void)
{
    Suite *suite = suite_create("beamkit");
    TCase *tests = tcase_create("units");
    tcase_set_timeout(tests, 120);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
