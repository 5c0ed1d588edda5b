#include "lib/tiles/cell.h"
#include "lib/tiles/overlap.h"
#include "lib/tiles/space.h"
#include "tests/support.h"

#include <string.h>

enum {
    SIDE = 24
};

static int code_at(const uint8_t *codes, Rect area, const Plane *plane, int x, int y)
{
    x = plane->wraps_x ? (x + 100 * area.width) % area.width : x;
    y = plane->wraps_y ? (y + 100 * area.height) % area.height : y;
    bool inside = x >= 0 && y >= 0 && x < area.width && y < area.height;
    return inside ? codes[(area.y + y) * SIDE + area.x + x] : CODE_CLEAR;
}

START_TEST(crops_hold_the_pixels_at_any_place_and_depth)
{
    Random random = {0};
    for (int sample = 0; sample < 400; sample++) {
        int bits = 1 << sample % 3;
        int all = (1 << bits) - 1;
        uint8_t codes[SIDE * SIDE];
        for (int at = 0; at < SIDE * SIDE; at++)
            codes[at] = (uint8_t)(random_one_in(&random, 3) ? CODE_CLEAR : random_below(&random, all + 1));
        Rect area = {3, 2, 1 + random_below(&random, 21), 1 + random_below(&random, 22)};
        g_autoptr(Plane) plane = plane_new(codes, SIDE, area, bits);
        plane->wraps_x = sample & 1;
        plane->wraps_y = sample & 2;
        int x = random_below(&random, 36) - 10;
        int y = random_below(&random, 36) - 10;
        Cell cells[8];
        int phases = cell_crop_phases(plane, x, y, 2, cells);
        ck_assert_int_eq(phases, 4 / bits);
        for (int at = 0; at < phases * 64 / bits; at++) {
            int line = at % 8;
            int pixel = at / 8 / phases;
            int phase = at / 8 % phases;
            int code = code_at(codes, area, plane, x + 2 * phase + pixel, y + line);
            int shift = 8 - bits * (pixel + 1);
            ck_assert_int_eq(cells[phase].data[line] >> shift & all, code == CODE_CLEAR ? 0 : code);
            ck_assert_int_eq(cells[phase].cover[line] >> shift & all, code == CODE_CLEAR ? 0 : all);
        }
    }
}

START_TEST(cells_share_a_class_only_if_all_have_it)
{
    Cell cells[3] = {0};
    memset(cells[1].cover, 255, CELL_LINES);
    memset(cells[1].data, 0x55, CELL_LINES);
    cells[2].cover[7] = 0x0f;
    cells[2].data[7] = 0x02;
    ck_assert_int_eq(cell_classify(cells, 1), CELL_EMPTY);
    ck_assert_int_eq(cell_classify(cells + 1, 1), CELL_OPAQUE);
    ck_assert_int_eq(cell_classify(cells + 2, 1), CELL_MASKED);
    ck_assert_int_eq(cell_classify(cells, 2), CELL_MASKED);
    Cell both = cell_over(&cells[2], &cells[1]);
    ck_assert(both.data[0] == 0x55 && both.data[7] == 0x52 && cell_classify(&both, 1) == CELL_OPAQUE);
}

START_TEST(records_are_numbered_as_they_first_appear)
{
    g_autoptr(RecordSet) set = record_set_new(11);
    uint8_t record[11] = {0};
    for (int at = 0; at < 3000; at++) {
        record[2] = (uint8_t)(at % 1000);
        record[10] = (uint8_t)(at % 1000 / 256);
        ck_assert_int_eq(record_set_find(set, record), at < 1000 ? -1 : at % 1000);
        ck_assert_int_eq(record_set_intern(set, record), at % 1000);
        ck_assert_mem_eq(record_set_get(set, at % 1000), record, sizeof record);
    }
    ck_assert(set->count == 1000 && set->uses[999] == 3);
}

START_TEST(overlapped_records_are_whole_and_within_pages)
{
    Random random = {0};
    for (int sample = 0; sample < 200; sample++) {
        int step = 1 + sample % 3;
        int size = step * (1 + random_below(&random, 8));
        int page = sample & 1 ? step * 16 : 0;
        g_autoptr(GBytes) strip = sample_bytes(&random, 400);
        g_autoptr(RecordSet) set = record_set_new((size_t)size);
        for (int count = sample; count; count--)
            record_set_intern(set, g_bytes_get_region(strip, 1, (size_t)random_below(&random, 370), 30));
        int offsets[200];
        g_autoptr(GByteArray) packed = overlap_pack(set, step, page, offsets);
        for (int at = 0; at < set->count; at++) {
            ck_assert(offsets[at] % step == 0 && offsets[at] + size <= (int)packed->len);
            ck_assert(!page || offsets[at] % page + size <= page);
            ck_assert_mem_eq(packed->data + offsets[at], record_set_get(set, at), (size_t)size);
        }
    }
}

START_TEST(windows_on_a_loop_pack_back_into_one_strip)
{
    static const char loop[] = "abcdefghijklmnopqrstabcdef";
    g_autoptr(RecordSet) set = record_set_new(8);
    for (int at = 0; at < 10; at++)
        record_set_intern(set, loop + at * 7 % 10 * 2);
    int offsets[10];
    g_autoptr(GByteArray) packed = overlap_pack(set, 2, 0, offsets);
    ck_assert_uint_eq(packed->len, strlen(loop));
}

START_TEST(blocks_keep_to_pages_and_fill_gaps)
{
    g_autoptr(Space) space = space_new(256);
    space_add(space, 1000, 1400);
    space_add(space, 10, 20);
    ck_assert_int_eq(space_take(space, 200, 1), 1024);
    ck_assert_int_eq(space_take(space, 100, 1), 1280);
    ck_assert_int_eq(space_take(space, 16, 16), 1008);
    ck_assert_int_eq(space_take(space, 8, 1), 1000);
    ck_assert_int_eq(space_take(space, 57, 1), -1);
    ck_assert_int_eq(space_left(space), 56 + 20 + 10);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, crops_hold_the_pixels_at_any_place_and_depth);
    tcase_add_test(tests, cells_share_a_class_only_if_all_have_it);
    tcase_add_test(tests, records_are_numbered_as_they_first_appear);
    tcase_add_test(tests, overlapped_records_are_whole_and_within_pages);
    tcase_add_test(tests, windows_on_a_loop_pack_back_into_one_strip);
    tcase_add_test(tests, blocks_keep_to_pages_and_fill_gaps);
}
