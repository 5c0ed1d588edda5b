#include "lib/geometry.h"

#include "lib/flatness.h"
#include "lib/resize.h"
#include "lib/text.h"

#include <string.h>

bool geometry_parse_crop(const char *text, Geometry *geometry, GError **error)
{
    int numbers[4];
    if (parse_numbers(text, ",", 0, MAX_IMAGE_SIDE, numbers, 4) != 4 || !numbers[2] || !numbers[3])
        return fail_usage(error, "takes X,Y,WIDTH,HEIGHT, not '%s'", text);
    geometry->crop = (Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

bool geometry_parse_scale(const char *text, Geometry *geometry, GError **error)
{
    int factors[2] = {1, 1};
    geometry->is_wide = g_ascii_strcasecmp(text, "wide") == 0;
    int count = geometry->is_wide ? 1 : parse_numbers(text, "xX", 1, MAX_SCALE, factors, 2);
    if (count == 0)
        return fail_usage(error, "takes N or NxM, from 1 to %d, or wide, not '%s'", MAX_SCALE, text);
    geometry->scale = (Size){factors[0], factors[count - 1]};
    return true;
}

bool geometry_parse_resize(const char *text, Geometry *geometry, GError **error)
{
    geometry->resizing = g_str_has_prefix(text, "fit:")    ? RESIZE_FIT
                         : g_str_has_prefix(text, "fill:") ? RESIZE_FILL
                                                           : RESIZE_STRETCH;
    g_auto(GStrv) sides = g_strsplit_set(geometry->resizing ? strchr(text, ':') + 1 : text, "xX", -1);
    Size *size = &geometry->size;
    *size = (Size){0};
    return (g_strv_length(sides) == 2 &&
            (!*sides[0] || parse_number(sides[0], 1, MAX_IMAGE_SIDE, &size->width)) &&
            (!*sides[1] || parse_number(sides[1], 1, MAX_IMAGE_SIDE, &size->height)) &&
            (geometry->resizing ? size->width && size->height : size->width || size->height)) ||
           fail_usage(error, "takes WxH, Wx, xH, fit:WxH or fill:WxH, not '%s'", text);
}

bool geometry_parse_place(const char *text, Geometry *geometry, GError **error)
{
    int corner[2] = {0};
    int word = word_position(text, "centre center bottom", " ");
    if (word < 0 && parse_numbers(text, ",", 0, MAX_IMAGE_SIDE, corner, 2) != 2)
        return fail_usage(error, "takes X,Y, centre or bottom, not '%s'", text);
    geometry->placing = word < 0 ? PLACE_AT : word < 2 ? PLACE_CENTRE : PLACE_BOTTOM;
    geometry->x = corner[0];
    geometry->y = corner[1];
    return true;
}

bool geometry_trim(const Geometry *geometry, const char *prefix, Image **picture, GError **error)
{
    const Image *image = *picture;
    Rect area = geometry->crop.width ? geometry->crop : image_area(image);
    g_autofree char *crop_option = g_strconcat("--", prefix, "crop", NULL);
    if (!image_check_crop(image, area, crop_option, error))
        return false;
    Size scale = {MAX(geometry->scale.width, 1), MAX(geometry->scale.height, 1)};
    if (area.width % scale.width || area.height % scale.height)
        return fail(error, "%dx%d is not a multiple of --%sscale", area.width, area.height, prefix);
    int odd =
        scale.width * scale.height > 1 ? image_find_uneven_block(image, area, scale.width, scale.height) : -1;
    if (odd >= 0) {
        Rect place = image_origin_of_pixel(image, odd);
        return fail(error,
                    "pixel %d,%d differs from the rest of its %dx%d block, so --%sscale would lose it; "
                    "--%sresize may lose pixels",
                    place.x, place.y, scale.width, scale.height, prefix, prefix);
    }
    Size size = {area.width / scale.width * (1 + geometry->is_wide), area.height / scale.height};
    return (size.width == image->width && size.height == image->height && area.width == size.width) ||
           image_replace(picture, image_resample(image, area, size.width, size.height, error));
}

static int in_proportion(int side, int numerator, int denominator)
{
    return (int)CLAMP(((int64_t)side * numerator + denominator / 2) / MAX(denominator, 1), 1,
                      MAX_IMAGE_SIDE + 1);
}

bool geometry_resize(const Geometry *geometry, Image **picture, GError **error)
{
    const Image *image = *picture;
    Size size = geometry->size;
    if (!size.width && !size.height)
        return true;
    Rect area = image_area(image);
    if (geometry->resizing == RESIZE_FILL) {
        area.width = MIN(image->width, in_proportion(image->height, size.width, size.height));
        area.height = MIN(image->height, in_proportion(image->width, size.height, size.width));
        area.x = (image->width - area.width) / 2;
        area.y = (image->height - area.height) / 2;
    }
    Size following = {in_proportion(size.height, image->width, image->height),
                      in_proportion(size.width, image->height, image->width)};
    if (geometry->resizing == RESIZE_FIT)
        size = (Size){MIN(size.width, following.width), MIN(size.height, following.height)};
    size = (Size){size.width ? size.width : following.width, size.height ? size.height : following.height};
    // Blending would give pixel art colours that it does not have.
    bool keeps_pixels = (size.width == area.width && size.height == area.height) || image_is_flat(image);
    return image_replace(
        picture, (keeps_pixels ? image_resample : image_resize)(image, area, size.width, size.height, error));
}

bool geometry_place(const Geometry *geometry, Backdrop backdrop, Image **picture, GError **error)
{
    const Image *image = *picture;
    if (geometry->placing == PLACE_NOWHERE)
        return true;
    int step = MAX(backdrop.cell_side, 1);
    Size size = {(MAX(backdrop.size.width, geometry->x + image->width) + step - 1) / step * step,
                 (MAX(backdrop.size.height, geometry->y + image->height) + step - 1) / step * step};
    int x = geometry->placing == PLACE_AT ? geometry->x : (size.width - image->width) / 2 / step * step;
    int y = geometry->placing == PLACE_AT       ? geometry->y
            : geometry->placing == PLACE_BOTTOM ? size.height - image->height
                                                : (size.height - image->height) / 2 / step * step;
    if (size.width == image->width && size.height == image->height)
        return true;
    Image *placed = image_new_ground(image, size.width, size.height, backdrop.ground, error);
    if (placed) {
        image_paste(placed, x, y, image, image_area(image), false);
        placed->origin = image_origin_of(image, (Rect){-x, -y, size.width, size.height});
    }
    return image_replace(picture, placed);
}

int image_find_zoom(const Image *picture)
{
    if (image_count_colours(picture, image_area(picture)) < 2)
        return 1;
    int zoom = MAX_SCALE;
    while (zoom > 1 && (picture->width % zoom || picture->height % zoom ||
                        image_find_uneven_block(picture, image_area(picture), zoom, zoom) >= 0))
        zoom--;
    return zoom;
}

bool suggest_scale(const Image *picture, GError **error)
{
    bool is_unscaled = picture->origin.width == picture->width && picture->origin.height == picture->height;
    int zoom = is_unscaled && error && g_error_matches(*error, BEAM_ERROR, BEAM_ERROR_INPUT)
                   ? image_find_zoom(picture)
                   : 1;
    if (zoom > 1)
        g_prefix_error(error, "it looks enlarged %d times, which --scale %d undoes; as it is, ", zoom, zoom);
    return false;
}
