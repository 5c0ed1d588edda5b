#include "tests/tools/msx_support.h"
#include "tools/msx/encode/schedule/timing.h"
#include "tools/msx/read/holes.h"

START_TEST(random_levels_play_back_exactly)
{
    g_auto(MsxSample) sample = sample_of_kind(100 + _i, 150, (SampleKind){_i % 4 == 3, _i >= 10});
    LevelCosts costs = {0};
    GError *error = NULL;
    ck_assert_msg(compare_level(&sample.stored, sample.level, sample.gameplay, &costs, &error), "%s",
                  error->message);
    ck_assert_int_eq(costs.peak_uploads, sample.schedule->peak);
    ck_assert_int_eq(costs.uploads, sample.schedule->total);
    ck_assert_int_le(sample.schedule->bound, costs.peak_uploads);
}
END_TEST

// As if the masker had put one sprite a pixel away from its place.
START_TEST(a_sprite_that_is_a_pixel_out_is_found)
{
    g_auto(MsxSample) sample = sample_new(200 + _i, 150);
    Point *place = &level_sprite(sample.level, 2 + _i)->place;
    *(_i % 2 ? &place->x : &place->y) += _i % 4 < 2 ? 1 : -1;
    g_autoptr(GError) error = NULL;
    ck_assert(!compare_level(&sample.stored, sample.level, sample.gameplay, &(LevelCosts){0}, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "differs from the level in"));
}
END_TEST

START_TEST(damaged_buffers_are_refused_or_played_safely)
{
    g_auto(MsxSample) sample = sample_of_kind(_i, _i < 3 ? 12 : 4, (SampleKind){.is_reversible = _i == 3});
    Random random = {(uint64_t)_i};
    const Span spans[] = {sample.stored.streams, sample.stored.foreground};
    int refusals = 0;
    for (int trial = 0; trial < 100; trial++) {
        Span span = spans[trial % 4 == 0];
        int reach = trial % 3 ? span.size : 100;
        uint8_t *byte = (uint8_t *)span.bytes + random_below(&random, reach);
        uint8_t old = *byte;
        *byte = (uint8_t)random_next(&random);
        StoredLevel stored;
        LevelCosts costs = {0};
        refusals += !stored_level_open(sample.asset, &sample.layout, 0, &stored, NULL) ||
                    !compare_level(&stored, sample.level, sample.gameplay, &costs, NULL);
        *byte = old;
    }
    ck_assert_int_gt(refusals, 25);
}
END_TEST

START_TEST(an_upload_to_a_slot_on_show_is_refused)
{
    g_auto(MsxSample) sample = sample_new(0, 300);
    g_autofree ParallaxPlayer *player = g_new(ParallaxPlayer, 1);
    g_autoptr(GError) error = NULL;
    ck_assert(player_init(player, &sample.stored, NULL));
    do {
        ck_assert(player_frame(player, NULL));
        memset(player->on_show, 0xff, sizeof player->on_show);
    } while (player_upload(player, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "on show"));
}
END_TEST

// As if the planner had not allowed for double steps.
START_TEST(a_schedule_that_suits_only_single_steps_is_refused)
{
    g_auto(MsxSample) sample = sample_of_kind(0, 300, (SampleKind){true, .is_planned_for_forwards = true});
    g_autoptr(GError) error = NULL;
    ck_assert(!compare_level(&sample.stored, sample.level, sample.gameplay, &(LevelCosts){0}, &error));
    ck_assert_msg(strstr(error->message, "on show"), "%s", error->message);
}
END_TEST

// Otherwise an output for each of n levels would take n times the memory of all the patterns.
START_TEST(the_assets_of_one_game_share_their_buffers)
{
    g_auto(MsxSample) sample = sample_new(0, 12);
    g_autoptr(Asset) other = game_asset(sample.game, 0, 1, &no_packer, NULL);
    ck_assert_uint_eq(other->buffers->len, 3);
    for (guint at = 0; at < other->buffers->len; at++)
        ck_assert_ptr_eq(asset_buffer(other, at)->packed, asset_buffer(sample.asset, at)->packed);
}
END_TEST

// One sprite in the upper half, whose pattern is `patterns[frame]`.
static Demand *demand_of(const int *patterns, int frames)
{
    Demand *demand = g_new(Demand, 1);
    *demand =
        (Demand){frames, g_new0(int, (size_t)(HALVES * frames + 1)), g_array_new(FALSE, FALSE, sizeof(Need)),
                 g_array_new(FALSE, FALSE, sizeof(DontCare)), record_set_new(sizeof(SpriteShape))};
    for (int frame = 0; frame < frames; frame++) {
        SpriteShape shape = {{0x8000, (uint16_t)patterns[frame]}};
        Need need = {record_set_intern(demand->patterns, &shape), EXACT};
        g_array_append_val(demand->needs, need);
        demand->first[HALVES * frame + 1] = demand->first[HALVES * frame + 2] = frame + 1;
    }
    return demand;
}

START_TEST(the_bound_counts_the_slots_that_the_scheduler_may_use)
{
    int patterns[64];
    for (int frame = 0; frame < 64; frame++)
        patterns[frame] = frame % (8 + _i);
    g_autoptr(Demand) demand = demand_of(patterns, 64);
    SpriteSetup setup = {.pats = {2, 2}, .gameplay_patterns = PAT_SLOTS - 2, .phases = 1};
    ck_assert_int_eq(peak_lower_bound(demand, &setup), _i); // 8 patterns fit the 8 slots, and 9 do not
    setup.rotates = true;
    g_autoptr(UploadSchedule) schedule = schedule_find(demand, &setup, EFFORT_FAST, NULL);
    ck_assert_int_eq(schedule->bound, 1);
    ck_assert_int_eq(schedule->peak, 1);
}
END_TEST

START_TEST(retiming_fills_early_frames_or_counts_what_is_late)
{
    const Upload given[] = {{BEFORE_START},
                            {2, 1, .earliest = 0, .latest = 3},
                            {2, 2, .earliest = 2, .latest = 2},
                            {2, 3, .earliest = 0, .latest = 2},
                            {2, 4, .earliest = 2, .latest = 2}};
    g_autoptr(GArray) uploads =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Upload)), given, 4 + (guint)_i);
    int late[5] = {0};
    ck_assert_int_eq(retime_uploads(uploads, 5, 1, late), _i);
    ck_assert_int_eq(late[3], _i);
    static const int needs[] = {0, 3, 1, 2};
    for (int at = 0; at < 4 && _i == 0; at++) {
        ck_assert_int_eq(g_array_index(uploads, Upload, at).frame, at - 1);
        ck_assert_int_eq(g_array_index(uploads, Upload, at).need, needs[at]);
    }
}
END_TEST

START_TEST(only_small_closed_holes_are_filled)
{
    static const char before[] = "########"
                                 "#.##..##"
                                 "########"
                                 "#...##.."
                                 "########";
    Ink pixels[sizeof before - 1];
    for (size_t at = 0; at < G_N_ELEMENTS(pixels); at++)
        pixels[at] = before[at] == '#' ? 7 : NO_INK;
    fill_holes(pixels, (Rect){0, 0, 8, 5}, 2);
    for (size_t at = 0; at < G_N_ELEMENTS(pixels); at++)
        ck_assert_int_eq(pixels[at], before[at] == '#' || at < 16 ? 7 : NO_INK);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_levels_play_back_exactly, 0, 16);
    tcase_add_loop_test(tests, a_sprite_that_is_a_pixel_out_is_found, 0, 4);
    tcase_add_loop_test(tests, damaged_buffers_are_refused_or_played_safely, 0, 4);
    tcase_add_test(tests, an_upload_to_a_slot_on_show_is_refused);
    tcase_add_test(tests, a_schedule_that_suits_only_single_steps_is_refused);
    tcase_add_test(tests, the_assets_of_one_game_share_their_buffers);
    tcase_add_loop_test(tests, the_bound_counts_the_slots_that_the_scheduler_may_use, 0, 2);
    tcase_add_loop_test(tests, retiming_fills_early_frames_or_counts_what_is_late, 0, 2);
    tcase_add_test(tests, only_small_closed_holes_are_filled);
}
