#include "formats/pictures.h"
#include "tests/support.h"

static GBytes *(*const writers[])(const Image *, GError **) = {png_file_write, gif_file_write,
                                                               bmp_file_write};

static Image *random_image(Random *random)
{
    int width = 1 + random_below(random, 40);
    Image *image = image_new(width, 1 + random_below(random, 40), true, NULL);
    image->palette_size = 1 + random_below(random, random_one_in(random, 2) ? 16 : 256);
    for (int at = 0; at < image->palette_size; at++)
        image->palette[at] = OPAQUE | random_next(random);
    for (int at = 0; at < image->width * image->height; at++)
        image->indices[at] = (uint8_t)random_below(random, image->palette_size);
    image_apply_palette(image, NULL);
    return image;
}

START_TEST(pictures_round_trip_with_their_indices)
{
    Random random = {0};
    for (int sample = 0; sample < 100; sample++) {
        g_autoptr(Image) image = random_image(&random);
        g_autoptr(GBytes) file = writers[_i](image, NULL);
        g_autoptr(Image) copy = picture_file_read(file, NULL);
        size_t count = (size_t)image->width * (size_t)image->height;
        ck_assert(copy && copy->width == image->width && copy->height == image->height);
        ck_assert_mem_eq(copy->indices, image->indices, count);
        ck_assert_mem_eq(copy->pixels, image->pixels, count * sizeof(Colour));
    }
}

START_TEST(damaged_pictures_are_read_or_refused_with_a_reason)
{
    Random random = {1};
    int refused = 0;
    for (int sample = 0; sample < 1500; sample++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Image) image = random_image(&random);
        g_autoptr(GBytes) file = writers[_i](image, NULL);
        g_autoptr(GBytes) damaged = damaged_bytes(&random, file);
        g_autoptr(Image) copy = picture_file_read(damaged, &error);
        ck_assert((copy == NULL) == (error != NULL));
        refused += copy == NULL;
    }
    ck_assert_int_gt(refused, 300);
}

START_TEST(sizes_past_the_limits_are_refused)
{
    ck_assert_ptr_null(image_new(MAX_IMAGE_SIDE + 1, 1, false, NULL));
    ck_assert_ptr_null(image_new(MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, false, NULL));
    ck_assert_ptr_null(image_new(8, -8, false, NULL));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pictures_round_trip_with_their_indices, 0, 3);
    tcase_add_loop_test(tests, damaged_pictures_are_read_or_refused_with_a_reason, 0, 3);
    tcase_add_test(tests, sizes_past_the_limits_are_refused);
}
