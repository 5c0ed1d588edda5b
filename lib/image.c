#include "lib/image.h"

#include <string.h>

bool colour_from_text(const char *text, Colour *colour)
{
    const char *digits = text + (*text == '#');
    size_t length = strlen(digits);
    guint64 value;
    if ((length != 6 && length != 8) || !g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &value, NULL))
        return false;
    *colour = (Colour)value | (length == 6 ? OPAQUE : 0);
    return true;
}

Colour colour_over(Colour over, Colour under)
{
    uint32_t weight_over = (over >> 24) * 255, weight_under = (under >> 24) * (255 - (over >> 24));
    uint32_t total = weight_over + weight_under;
    Colour blended = (total + 127) / 255 << 24;
    for (int shift = 0; shift < 24; shift += 8)
        blended |=
            ((over >> shift & 255) * weight_over + (under >> shift & 255) * weight_under + total / 2) / total
            << shift;
    return blended;
}

Image *image_new(int64_t width, int64_t height, bool indexed, GError **error)
{
    if (width < 1 || height < 1)
        return fail_null(error, "the picture has no pixels");
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS)
        return fail_null(error,
                         "the picture is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                         "; the limits are %d pixels a side and %d in all",
                         (gint64)width, (gint64)height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
    g_autoptr(Image) image = g_new0(Image, 1);
    image->width = (int)width;
    image->height = (int)height;
    image->origin = (Rect){0, 0, image->width, image->height};
    image->pixels = g_try_new0(Colour, (size_t)(width * height));
    image->indices = indexed ? g_try_malloc0((size_t)(width * height)) : NULL;
    if (!image->pixels || (indexed && !image->indices))
        return fail_memory(error, "for a %dx%d picture", image->width, image->height);
    return g_steal_pointer(&image);
}

void image_free(Image *image)
{
    g_free(image->pixels);
    g_free(image->indices);
    g_free(image);
}

bool image_apply_palette(Image *image, GError **error)
{
    for (int at = 0; at < image->width * image->height; at++) {
        if (image->indices[at] >= image->palette_size)
            return fail(error, "pixel %d,%d has index %d, but the file's palette has %d entries",
                        at % image->width, at / image->width, image->indices[at], image->palette_size);
        image->pixels[at] = image->palette[image->indices[at]];
    }
    return true;
}

// A blank picture with the same palette, which is to show `area` of the other.
static Image *image_new_like(const Image *image, Rect area, int width, int height, GError **error)
{
    Image *copy = image_new(width, height, image->indices != NULL, error);
    if (!copy)
        return NULL;
    memcpy(copy->palette, image->palette, sizeof copy->palette);
    copy->palette_size = image->palette_size;
    copy->origin = image_origin_of(image, area);
    return copy;
}

bool image_check_crop(const Image *image, Rect area, const char *option, GError **error)
{
    return (area.x + area.width <= image->width && area.y + area.height <= image->height) ||
           fail(error, "%s reaches to %d,%d, outside the %dx%d picture", option, area.x + area.width,
                area.y + area.height, image->width, image->height);
}

Image *image_resample(const Image *image, Rect area, int width, int height, GError **error)
{
    Image *copy = image_new_like(image, area, width, height, error);
    if (!copy)
        return NULL;
    for (int y = 0; y < height; y++) {
        int64_t row = (area.y + (int64_t)y * area.height / height) * image->width + area.x;
        for (int x = 0; x < width; x++) {
            int64_t from = row + (int64_t)x * area.width / width;
            copy->pixels[y * width + x] = image->pixels[from];
            if (image->indices)
                copy->indices[y * width + x] = image->indices[from];
        }
    }
    return copy;
}

Image *image_new_ground(const Image *other, int64_t width, int64_t height, Colour ground, GError **error)
{
    int index = 0;
    while (index < other->palette_size &&
           (ground ? other->palette[index] != ground : other->palette[index] >> 24))
        index++;
    Image *image = image_new(width, height, other->indices && index < MAX_PALETTE, error);
    if (!image)
        return NULL;
    if (image->indices) {
        memcpy(image->palette, other->palette, sizeof image->palette);
        image->palette_size = MAX(other->palette_size, index + 1);
        if (index == other->palette_size)
            image->palette[index] = ground ? ground : colour_rgb(other->palette[0]);
        ground = image->palette[index];
        memset(image->indices, index, (size_t)(width * height));
    }
    for (int at = 0; at < image->width * image->height; at++)
        image->pixels[at] = ground;
    return image;
}

void image_drop_indices(Image *image)
{
    g_clear_pointer(&image->indices, g_free);
    image->palette_size = 0;
}

void image_paste(Image *onto, int x, int y, const Image *picture, Rect area, bool is_mirrored)
{
    if (!picture->indices || picture->palette_size > onto->palette_size ||
        memcmp(onto->palette, picture->palette, (size_t)picture->palette_size * sizeof(Colour)) != 0)
        image_drop_indices(onto);
    for (int line = 0; line < area.height; line++) {
        for (int along = 0; along < area.width; along++) {
            int from =
                (area.y + line) * picture->width + area.x + (is_mirrored ? area.width - 1 - along : along);
            int to = (y + line) * onto->width + x + along;
            onto->pixels[to] = picture->pixels[from];
            if (onto->indices && picture->indices)
                onto->indices[to] = picture->indices[from];
        }
    }
}

Image *image_lengthen(const Image *image, int height, GError **error)
{
    Image *copy = image_new_like(image, (Rect){0, 0, image->width, height}, image->width, height, error);
    if (!copy)
        return NULL;
    size_t width = (size_t)image->width;
    for (size_t y = 0; y < (size_t)height; y++) {
        size_t from = MIN(y, (size_t)image->height - 1) * width;
        memcpy(copy->pixels + y * width, image->pixels + from, width * sizeof(Colour));
        if (image->indices)
            memcpy(copy->indices + y * width, image->indices + from, width);
    }
    return copy;
}

Rect image_origin_of(const Image *image, Rect part)
{
    const Rect *origin = &image->origin;
    return (Rect){origin->x + (int)((int64_t)part.x * origin->width / image->width),
                  origin->y + (int)((int64_t)part.y * origin->height / image->height),
                  MAX((int)((int64_t)part.width * origin->width / image->width), 1),
                  MAX((int)((int64_t)part.height * origin->height / image->height), 1)};
}

Rect image_origin_of_pixel(const Image *image, int pixel)
{
    return image_origin_of(image, (Rect){pixel % image->width, pixel / image->width, 1, 1});
}

static bool look_the_same(Colour a, Colour b)
{
    return a == b || !((a | b) & OPAQUE);
}

int image_count_colours(const Image *image, Rect area)
{
    Colour seen[MAX_COUNTED_COLOURS];
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width && count < MAX_COUNTED_COLOURS; x++) {
            int known = 0;
            seen[count] = image->pixels[y * image->width + x];
            while (!look_the_same(seen[known], seen[count]))
                known++;
            count += known == count;
        }
    }
    return count;
}

int image_find_uneven_block(const Image *image, Rect area, int block_width, int block_height)
{
    for (int y = 0; y < area.height; y++) {
        int row = (area.y + y) * image->width + area.x;
        int top_row = row - y % block_height * image->width;
        for (int x = 0; x < area.width; x++)
            if (!look_the_same(image->pixels[row + x], image->pixels[top_row + x - x % block_width]))
                return row + x;
    }
    return -1;
}
