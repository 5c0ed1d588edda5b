#include "lib/pack/packer.h"
#include "lib/search/trial.h"
#include "tests/support.h"
#include "tools/c64/encode/moves.h"
#include "tools/c64/encode/start.h"
#include "tools/c64/model/vic.h"

static const Colour any_palette[C64_COLOURS] = {0};

START_TEST(model_decodes_both_modes)
{
    static const uint8_t expected[2][8] = {{6, 6, 2, 2, 5, 5, 7, 7}, {5, 5, 5, 2, 2, 5, 2, 2}};
    g_autoptr(C64Bitmap) memory = c64_bitmap_new(2, 2, &c64_modes[_i], NULL);
    memory->bitmap[3 * 8 + 1] = 0x1b;
    memory->screen[3] = 0x25;
    memory->colour[3] = 0xf7;
    memory->background = 0xa6;
    g_autoptr(Image) view = vic_show(memory, any_palette, NULL);
    ck_assert_mem_eq(&view->indices[9 * 16 + 8], expected[_i], 8);
}

// Legal by construction: it is what random memory shows. Few colours, so that slots are spare or doubled.
static Image *random_picture(Random *random, const BitmapMode *mode)
{
    int columns = 1 + random_below(random, 12);
    g_autoptr(C64Bitmap) memory = c64_bitmap_new(columns, 1 + random_below(random, 6), mode, NULL);
    int cells = memory->columns * memory->rows;
    g_autoptr(GBytes) bitmap = sample_bytes(random, 8 * cells);
    memcpy(memory->bitmap, g_bytes_get_data(bitmap, NULL), 8 * (size_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        memory->screen[cell] = (uint8_t)(random_next(random) & 0x33);
        memory->colour[cell] = (uint8_t)random_below(random, 6);
    }
    return vic_show(memory, any_palette, NULL);
}

static void assert_shows(const CellGrid *grid, bool by_columns, const uint8_t *data)
{
    g_autoptr(C64Bitmap) memory =
        c64_bitmap_new(grid->columns, grid->count / grid->columns, &grid->mode, NULL);
    C64Layout layout = c64_layout_in_order(grid->count, &grid->mode, by_columns);
    c64_bitmap_gather(memory, &layout, data);
    g_autoptr(Image) view = vic_show(memory, any_palette, NULL);
    ck_assert(memcmp(view->indices, grid->picture->indices, 64 * (size_t)grid->count) == 0);
    ck_assert(grid_is_obeyed(grid, data));
}

START_TEST(no_move_changes_the_picture_or_a_pinned_slot)
{
    Random random = {(uint64_t)_i};
    const BitmapMode *mode = &c64_modes[_i & 1];
    bool by_columns = _i & 2;
    Rules rules = {.holds_background = _i & 8, .pins = {[2] = _i & 4 ? SLOT_SCREEN_LOW : 0}};
    g_autoptr(Image) picture = random_picture(&random, mode);
    C64Layout layout = c64_layout_in_order(picture->width * picture->height / 64, mode, by_columns);
    g_autoptr(CellGrid) grid = grid_new(picture, &rules, mode, 0, &layout, false);
    Arrangement start = start_find(grid, zx0_packer.cost_model, 2, 1);
    assert_shows(grid, by_columns, start.data);

    // So hot that nearly every move is kept.
    Workbench *bench = parsed_workbench_new(zx0_packer.cost_model, start.data, grid->size, 64);
    Draft draft = {.data = bench->parse->data};
    Move move = {0, 0, grid->count, bench->parse, &random, &draft, KERNEL_PICK(respell)};
    int kept = 0;
    for (int trial = 0; trial < 1500; trial++) {
        move.site = random_below(&random, grid->count);
        cell_move(grid, &move);
        assert_shows(grid, by_columns, draft.data);
        kept += KERNEL_PICK(try_edits)(bench, &draft, 100);
    }
    ck_assert_int_gt(kept, 20);
    workbench_free(bench);
    g_free(start.data);
}

START_TEST(files_round_trip)
{
    static const char *const extensions[] = {"kla", "obm", "art", "art", "dd", "hbm", "klx"};
    Random random = {0};
    const BitmapMode *mode =
        &c64_modes[_i == C64_ART_STUDIO || _i == C64_DOODLE || _i == C64_PLAIN_HIRES ? C64_HIRES
                                                                                     : C64_MULTICOLOUR];
    g_autoptr(C64Bitmap) picture = c64_bitmap_new(_i == C64_KOALA_X ? 7 : 40, 25, mode, NULL);
    int cells = picture->columns * picture->rows;
    for (int at = 0; at < (9 + mode->has_colour_ram) * cells; at++)
        picture->bitmap[at] = (uint8_t)(random_next(&random) & (at < 9 * cells ? 255 : 15));
    picture->background = mode->has_background ? 11 : 0;
    g_autoptr(GBytes) bytes = c64_file_write(picture, (C64Format)_i);
    for (int named = 0; named < 2; named++) {
        g_autoptr(C64File) file = c64_file_read(bytes, named ? extensions[_i] : "prg", NULL);
        ck_assert(file && file->picture->mode == mode && file->picture->columns == picture->columns);
        ck_assert_int_eq(file->picture->background, picture->background);
        ck_assert_mem_eq(file->picture->bitmap, picture->bitmap, 10 * (size_t)cells);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, model_decodes_both_modes, 0, 2);
    tcase_add_loop_test(tests, no_move_changes_the_picture_or_a_pinned_slot, 0, 32);
    tcase_add_loop_test(tests, files_round_trip, C64_KOALA, C64_KOALA_X + 1);
}
