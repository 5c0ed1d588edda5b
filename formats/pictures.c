#include "formats/pictures.h"

#include "formats/aseprite/aseprite.h"
#include "formats/bytes.h"
#include "formats/c64_bitmap.h"
#include "formats/fli_file.h"
#include "formats/pads/pads.h"
#include "formats/spectrum/spectrum.h"

static bool is_png_file(GBytes *file)
{
    return bytes_start_with(file, "\x89PNG");
}

static bool is_gif_file(GBytes *file)
{
    return bytes_start_with(file, "GIF87a") || bytes_start_with(file, "GIF89a");
}

static bool is_jpeg_file(GBytes *file)
{
    return bytes_start_with(file, "\xff\xd8\xff");
}

// What to call a format that is not read, or NULL.
static const char *unread_format(GBytes *file)
{
#define MARK(place, bytes) place, bytes, sizeof(bytes) - 1
    static const struct {
        const char *name;
        size_t place;
        const char *bytes;
        size_t count;
    } formats[] = {
        {"a Photoshop document (PSD)", MARK(0, "8BPS\0")},
        {"a GIMP document (XCF)", MARK(0, "gimp xcf ")},
        {"a Krita document", MARK(38, "application/x-krita")},
        {"an OpenRaster document", MARK(38, "image/openraster")},
        {"a Paint.NET document", MARK(0, "PDN3")},
        {"a WebP picture", MARK(8, "WEBPVP8")},
        {"a TIFF picture", MARK(0, "II*\0")},
        {"a TIFF picture", MARK(0, "MM\0*")},
        {"a HEIF picture", MARK(4, "ftyphei")},
        {"an AVIF picture", MARK(4, "ftypavif")},
        {"a JPEG XL picture", MARK(4, "JXL \r\n")},
        {"a QOI picture", MARK(0, "qoif")},
        {"a PCX picture", MARK(0, "\x0a\x05\x01\x08\0\0\0\0")},
        {"a PDF document", MARK(0, "%PDF-")},
    };
    for (size_t at = 0; at < G_N_ELEMENTS(formats); at++) {
        const void *bytes = g_bytes_get_region(file, 1, formats[at].place, formats[at].count);
        if (bytes && memcmp(bytes, formats[at].bytes, formats[at].count) == 0)
            return formats[at].name;
    }
    return NULL;
}

bool picture_has_layers(GBytes *file)
{
    return is_aseprite_file(file) || is_spritepad_file(file) || is_charpad_file(file);
}

bool has_picture_signature(GBytes *file)
{
    return is_png_file(file) || is_gif_file(file) || is_bmp_file(file) || is_ilbm_file(file) ||
           is_jpeg_file(file) || picture_has_layers(file) || unread_format(file);
}

// The machines' screens are known by their sizes.
static Image *screen_file_read(GBytes *file, GError **error)
{
    g_autoptr(GBytes) screen = scr_file_read(file, NULL);
    if (screen)
        return zx_screen_picture(g_bytes_get_data(screen, NULL), error);
    if (is_fli_file(file))
        return fli_file_read(file, error);
    g_autoptr(C64File) bitmap = c64_file_read(file, "", NULL);
    if (bitmap)
        return c64_bitmap_picture(bitmap->picture, c64_usual_palette, error);
    return fail_null(error, "the file is not a " PICTURE_FORMATS
                            " picture, a Spectrum or C64 screen, or a Tiled map");
}

static Image *still_file_read(GBytes *file, GError **error)
{
    if (is_png_file(file))
        return png_file_read(file, error);
    if (is_bmp_file(file))
        return bmp_file_read(file, error);
    if (is_ilbm_file(file))
        return ilbm_file_read(file, error);
    if (is_jpeg_file(file))
        return jpeg_file_read(file, error);
    if (unread_format(file))
        return fail_null(error, "the file is %s, which is not read; export it as PNG", unread_format(file));
    return is_tga_file(file) ? tga_file_read(file, error) : screen_file_read(file, error);
}

// Of the formats without a signature, this one has the least to go by.
static bool is_old_spritepad_file(GBytes *file)
{
    if (!may_be_old_spritepad_file(file) || has_picture_signature(file) || is_tga_file(file))
        return false;
    g_autoptr(Image) screen = screen_file_read(file, NULL);
    return !screen;
}

Film *film_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error)
{
    const LayerChoice visible = {0};
    layers = layers ? layers : &visible;
    if (is_aseprite_file(file))
        return aseprite_file_read(file, layers, error);
    if (is_spritepad_file(file) || is_old_spritepad_file(file))
        return spritepad_file_read(host, file, layers, error);
    if (is_charpad_file(file))
        return charpad_file_read(host, file, layers, error);
    g_autoptr(Film) film =
        is_gif_file(file) ? gif_file_read(file, error) : film_of(still_file_read(file, error));
    return film && layer_choice_apply(layers, NULL, NULL, 0, error) ? g_steal_pointer(&film) : NULL;
}

Image *picture_file_read(GBytes *file, GError **error)
{
    g_autoptr(Film) film = film_file_read(&(Host){0}, file, NULL, error);
    return film ? film_take(film, 0) : NULL;
}
