#include "formats/pictures.h"

#include "formats/bytes.h"

static bool is_png_file(GBytes *file)
{
    return bytes_start_with(file, "\x89PNG");
}

static bool is_gif_file(GBytes *file)
{
    return bytes_start_with(file, "GIF87a") || bytes_start_with(file, "GIF89a");
}

bool is_picture_file(GBytes *file)
{
    return is_png_file(file) || is_gif_file(file) || is_bmp_file(file) || is_ilbm_file(file);
}

Image *picture_file_read(GBytes *file, GError **error)
{
    if (is_png_file(file))
        return png_file_read(file, error);
    if (is_gif_file(file))
        return gif_file_read(file, error);
    if (is_bmp_file(file))
        return bmp_file_read(file, error);
    if (is_ilbm_file(file))
        return ilbm_file_read(file, error);
    return fail_null(error, "the file is not a PNG, GIF, BMP or IFF picture");
}
