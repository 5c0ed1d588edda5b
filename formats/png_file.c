#include "formats/bytes.h"
#include "formats/pictures.h"
#include "lib/transparency.h"

#include <errno.h>
#include <png.h>

static void on_error(png_structp png, png_const_charp message)
{
    GError **error = png_get_error_ptr(png);
    if (errno == ENOMEM)
        (void)fail_memory(error, "for the PNG");
    else
        (void)fail(error, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

// Warnings are about chunks that cannot change the pixels.
static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t count)
{
    if (!byte_source_take(png_get_io_ptr(png), out, count))
        png_error(png, "it is cut short");
}

static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, (guint)count);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static void read_palette(png_structp png, png_infop info, Image *image)
{
    png_colorp entries = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &entries, &image->palette_size);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int at = 0; at < image->palette_size; at++) {
        Colour colour = colour_from_rgb(entries[at].red, entries[at].green, entries[at].blue);
        image->palette[at] = at < alpha_count ? colour_rgb(colour) | (Colour)alphas[at] << 24 : colour;
    }
}

// libpng leaves this function by longjmp on an error, so what it allocates belongs to the caller.
static bool decode(png_structp png, png_infop info, Image **result, GError **error)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but those that make the pixels
    png_read_info(png, info);
    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    Image *image = *result =
        image_new(png_get_image_width(png, info), png_get_image_height(png, info), indexed, error);
    if (!image)
        return false;
    if (indexed) {
        read_palette(png, info, image);
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
        png_set_bgr(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t width = (size_t)image->width;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < (size_t)image->height; y++)
            png_read_row(png, indexed ? image->indices + y * width : (png_bytep)(image->pixels + y * width),
                         NULL);
    png_read_end(png, NULL);

    if (indexed)
        return image_apply_palette(image, error);
    for (int at = 0; at < image->width * image->height; at++)
        image->pixels[at] = GUINT32_FROM_LE(image->pixels[at]);
    return true;
}

static bool decode_guarded(png_structp png, png_infop info, Image **result, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    errno = 0;
    return decode(png, info, result, error);
}

Image *png_file_read(GBytes *file, GError **error)
{
    ByteSource source = {file, 0};
    g_autoptr(Image) image = NULL;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, on_read);
    bool decoded =
        info ? decode_guarded(png, info, &image, error) : (bool)fail_memory(error, "to read a PNG");
    png_destroy_read_struct(&png, &info, NULL);
    return decoded ? g_steal_pointer(&image) : NULL;
}

static void write_palette(png_structp png, png_infop info, const Image *image)
{
    png_color entries[MAX_PALETTE] = {0};
    png_byte alphas[MAX_PALETTE];
    int alpha_count = 0;
    for (int at = 0; at < image->palette_size; at++) {
        Colour colour = image->palette[at];
        entries[at] = (png_color){(png_byte)(colour >> 16), (png_byte)(colour >> 8), (png_byte)colour};
        alphas[at] = (png_byte)(colour >> 24);
        alpha_count = colour < OPAQUE ? at + 1 : alpha_count;
    }
    png_set_PLTE(png, info, entries, image->palette_size);
    if (alpha_count)
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static void encode(png_structp png, png_infop info, const Image *image, uint8_t *row)
{
    size_t width = (size_t)image->width;
    size_t channels = !image->indices && image_has_transparency(image) ? 4 : 3;
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)image->height, 8,
                 image->indices  ? PNG_COLOR_TYPE_PALETTE
                 : channels == 4 ? PNG_COLOR_TYPE_RGBA
                                 : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (image->indices)
        write_palette(png, info, image);
    png_write_info(png, info);
    for (size_t y = 0; y < (size_t)image->height; y++) {
        for (size_t x = 0; !image->indices && x < width; x++) {
            Colour colour = image->pixels[y * width + x];
            write_be(row + x * channels, 4, colour << 8 | colour >> 24);
        }
        png_write_row(png, image->indices ? image->indices + y * width : row);
    }
    png_write_end(png, NULL);
}

static bool encode_guarded(png_structp png, png_infop info, const Image *image, uint8_t *row)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    errno = 0;
    encode(png, info, image, row);
    return true;
}

GBytes *png_file_write(const Image *image, GError **error)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_autofree uint8_t *row = g_malloc_n((size_t)image->width, 4);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, on_write, on_flush);
    bool encoded = info ? encode_guarded(png, info, image, row) : (bool)fail_memory(error, "to write a PNG");
    png_destroy_write_struct(&png, &info);
    return encoded ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}
