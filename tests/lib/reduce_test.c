#include "lib/reduce/mend.h"
#include "lib/reduce/reduce.h"
#include "tests/support.h"

enum {
    PALETTE_SIZE = 16,
    SAMPLES = 60
};

typedef struct {
    Colour palette[PALETTE_SIZE];
    ColourRules rules;
} Machine;

static int below(Random *random, int limit)
{
    return (int)(random_next(random) % (uint32_t)limit);
}

// Cells, lines or neither, in turn. The shared colours are given, so that they can be checked.
static void invent_machine(Random *random, int sample, Machine *machine)
{
    for (int entry = 0; entry < PALETTE_SIZE; entry++)
        machine->palette[entry] = OPAQUE | (random_next(random) & 0xfffff0) | (Colour)entry;
    int shared = sample % 3 == 2 ? 1 + below(random, 5) : below(random, 2);
    ColourRules *rules = &machine->rules;
    *rules =
        (ColourRules){machine->palette, PALETTE_SIZE, 1 + below(random, 2), shared, shared, {0, 1, 2, 3, 4}};
    rules->own_colours = sample % 3 == 2 ? 0 : 1 + below(random, 3);
    if (sample % 3 == 0) {
        rules->cell_width = 8;
        rules->cell_height = 1 << below(random, 4);
        rules->clear_takes_a_colour = rules->own_colours > 1 && below(random, 2);
    }
    rules->changing_colours = sample % 3 == 1 ? below(random, rules->own_colours + 1) : 0;
}

// Patches of colour, some of them clear. It need not be a whole number of cells.
static Image *invent_picture(Random *random, const Colour *palette)
{
    Image *picture = image_new(2 + 2 * below(random, 20), 1 + below(random, 24), false, NULL);
    Colour colour = OPAQUE;
    for (int at = 0; at < picture->width * picture->height; at++) {
        if (at % 2 == 0 && below(random, 3) == 0)
            colour = below(random, 9) == 0 ? 0
                     : palette             ? palette[below(random, 7)]
                                           : OPAQUE | random_next(random);
        picture->pixels[at] = colour;
    }
    return picture;
}

static Rect part_at(const Image *picture, const ColourRules *rules, int x, int y)
{
    int width = rules->cell_width ? rules->cell_width : picture->width;
    int height = rules->cell_width ? rules->cell_height : 1;
    return (Rect){x / width * width, y / height * height, MIN(width, picture->width - x / width * width),
                  MIN(height, picture->height - y / height * height)};
}

// Counts the pixels of each entry, and returns how many entries that are not shared the part may have.
static int count_part(const Image *picture, const ColourRules *rules, Rect part, int counts[PALETTE_SIZE])
{
    bool has_clear = false;
    memset(counts, 0, PALETTE_SIZE * sizeof *counts);
    for (int at = 0; at < part.width * part.height; at++) {
        Colour colour =
            picture->pixels[(part.y + at / part.width) * picture->width + part.x + at % part.width];
        has_clear |= !colour;
        counts[colour % PALETTE_SIZE] += colour != 0;
    }
    return rules->own_colours - (has_clear && rules->clear_takes_a_colour);
}

static void assert_legal(const Image *picture, const Image *art, const ColourRules *rules)
{
    for (int at = 0; at < art->width * art->height; at++) {
        Colour colour = picture->pixels[at];
        ck_assert_uint_eq(colour, art->pixels[at] ? rules->palette[colour % PALETTE_SIZE] : 0);
        ck_assert_uint_eq(colour, picture->pixels[at - at % rules->pixel_width]);
        int counts[PALETTE_SIZE];
        int room =
            count_part(picture, rules, part_at(picture, rules, at % art->width, at / art->width), counts);
        for (int entry = rules->shared_colours; entry < PALETTE_SIZE; entry++)
            room -= counts[entry] > 0;
        ck_assert_int_ge(room, 0);
    }
}

START_TEST(fitting_obeys_the_rules_and_is_the_same_without_vectors)
{
    Random random = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        Machine machine;
        invent_machine(&random, sample, &machine);
        g_autoptr(Image) art = invent_picture(&random, NULL);
        g_autoptr(Image) fitted =
            reduce_fit(art, &machine.rules, (Dither)_i, (Effort)below(&random, 2), NULL);
        assert_legal(fitted, art, &machine.rules);
        g_autoptr(Image) quick = reduce_fit(art, &machine.rules, (Dither)_i, EFFORT_NORMAL, NULL);
        g_setenv("BEAMKIT_PORTABLE", "1", TRUE);
        g_autoptr(Image) portable = reduce_fit(art, &machine.rules, (Dither)_i, EFFORT_NORMAL, NULL);
        g_unsetenv("BEAMKIT_PORTABLE");
        ck_assert_mem_eq(quick->indices, portable->indices, (size_t)(art->width * art->height));
    }
}

// By trying every set of colours in every part.
static int fewest_changes(const Image *picture, const ColourRules *rules)
{
    int total = 0;
    for (int at = 0; at < picture->width * picture->height; at++) {
        Rect part = part_at(picture, rules, at % picture->width, at / picture->width);
        if (part.y * picture->width + part.x != at)
            continue;
        int counts[PALETTE_SIZE];
        int room = count_part(picture, rules, part, counts);
        int least = INT_MAX;
        for (unsigned kept = 0; kept < 128; kept++) {
            int lost = 0;
            for (int entry = rules->shared_colours; entry < 7; entry++)
                lost += kept >> entry & 1 ? 0 : counts[entry];
            least = __builtin_popcount(kept) <= room ? MIN(least, lost) : least;
        }
        total += least;
    }
    return total;
}

START_TEST(mending_obeys_the_rules_and_changes_the_fewest_pixels)
{
    Random random = {0};
    for (int sample = 0; sample < 5 * SAMPLES; sample++) {
        Machine machine;
        invent_machine(&random, sample, &machine);
        g_autoptr(Art) art = art_new(NULL, invent_picture(&random, machine.palette), &(Import){0}, NULL);
        int entries[PALETTE_SIZE];
        for (int number = 0; number < art->colour_count; number++)
            entries[number] = art->colours[number].colour == OPAQUE
                                  ? ENTRY_STRAY
                                  : (int)(art->colours[number].colour % PALETTE_SIZE);
        g_autoptr(GArray) changed = g_array_new(FALSE, FALSE, sizeof(int));
        g_autoptr(Image) mended = mend_art(art, entries, &machine.rules, changed, NULL);
        assert_legal(mended, art->picture, &machine.rules);
        guint differing = 0;
        for (int at = 0; at < art->width * art->height; at++)
            if (mended->pixels[at] != art->picture->pixels[at])
                ck_assert_int_eq(g_array_index(changed, int, differing++), at);
        ck_assert_uint_eq(differing, changed->len);
        if (art->picture->pixels[0] != OPAQUE)
            ck_assert_int_eq((int)changed->len, fewest_changes(art->picture, &machine.rules));
    }
}

START_TEST(dithers_keep_the_mean_light_of_a_grey)
{
    static const Colour palette[] = {OPAQUE, UINT32_MAX};
    static const struct {
        Colour grey;
        int percent; // of white light, by the sRGB curve
    } greys[] = {{0xff898989, 25}, {0xffbcbcbc, 50}, {0xffe1e1e1, 75}};
    for (size_t at = 0; at < G_N_ELEMENTS(greys); at++) {
        g_autoptr(Image) art = image_new(40, 40, false, NULL);
        for (int pixel = 0; pixel < 40 * 40; pixel++)
            art->pixels[pixel] = greys[at].grey;
        g_autoptr(Image) fitted =
            reduce_fit(art, &(ColourRules){palette, 2, 1, 2, 2, {0, 1}}, (Dither)_i, EFFORT_NORMAL, NULL);
        int white = 0;
        for (int pixel = 0; pixel < 40 * 40; pixel++)
            white += fitted->indices[pixel];
        ck_assert_int_le(abs(white / 16 - greys[at].percent), _i == DITHER_ORDERED ? 0 : 6);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fitting_obeys_the_rules_and_is_the_same_without_vectors, DITHER_NONE,
                        DITHER_SEARCH + 1);
    tcase_add_test(tests, mending_obeys_the_rules_and_changes_the_fewest_pixels);
    tcase_add_loop_test(tests, dithers_keep_the_mean_light_of_a_grey, DITHER_ORDERED, DITHER_SEARCH + 1);
}
