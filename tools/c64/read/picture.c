#include "tools/c64/read/picture.h"

#include "formats/fli_file.h"
#include "formats/import.h"
#include "formats/pads/pads.h"
#include "formats/pictures.h"
#include "formats/spectrum/spectrum.h"
#include "lib/pack/packer.h"
#include "lib/pack/pixel/pixel.h"
#include "lib/paths.h"
#include "lib/text.h"
#include "tools/c64/sprites.h"

void picture_free(Picture *picture)
{
    g_clear_pointer(&picture->original, image_free);
    g_clear_pointer(&picture->art, art_free);
    g_clear_pointer(&picture->native, c64_file_free);
    g_clear_pointer(&picture->indexed, image_free);
    g_free(picture);
}

C64File *native_file_read(const char *path, GBytes *file, size_t *unpacked_size, GError **error)
{
    const Packer *packer = packer_of_file(path);
    g_autofree char *plain_path = packer ? path_without_extension(path) : g_strdup(path);
    g_autofree char *extension = path_extension(plain_path);
    g_autoptr(GBytes) plain = packer ? packer->unpack(file, MAX_UNPACKED_BYTES, error) : g_bytes_ref(file);
    if (!plain)
        return NULL;
    *unpacked_size = g_bytes_get_size(plain);
    if (*unpacked_size == 0)
        return fail_null(error, "the file is empty");
    PixelPicture shape;
    if (packer && packer->codes_pixels && pixel_picture_of(plain, &shape))
        return c64_file_in_order(plain, PIXEL_COLUMNS, shape.rows, c64_mode_with(!shape.is_hires), error);
    if (word_position(extension, "png gif bmp jpg jpeg ase aseprite", " ") >= 0)
        return fail_null(error, "the file is not a " PICTURE_FORMATS " picture, whatever its name says");
    if (word_position(extension, "map scr col ccr bgc", " ") >= 0)
        return fail_null(error,
                         "a .%s file is only a part of a picture; use a .json, .kla, .klx, .obm or .art",
                         extension);
    g_autoptr(C64File) native = c64_file_read(plain, extension, error);
    if (native && native->may_be_cut && !packer && !g_str_equal(extension, "bin"))
        return fail_null(error,
                         "the file begins with the load address of %s but is too short to have one; if it is "
                         "whole and has none, rename it to .bin",
                         native->format_name);
    return g_steal_pointer(&native);
}

static bool read_native(const Host *host, GBytes *file, const Reading *reading, const Import *import,
                        const PaletteChoice *palette, Picture *picture, GError **error)
{
    size_t size;
    const C64File *native = picture->native = native_file_read(picture->path, file, &size, error);
    if (!native)
        return false;
    if (reading->asks_to_scale)
        return fail(error, "--scale has no effect on a %s file", native->format_name);
    if (!layer_choice_apply(&import->layers, NULL, NULL, 0, error))
        return false;
    if (native->lacked_background)
        host_note(host, "the file ends before its background colour, which is taken as black");
    if (native->layout.border != C64_ABSENT)
        picture->border = native->picture->border & 15;
    picture->original = c64_bitmap_picture(native->picture, palette->colours, error);
    if (!picture->original)
        return false;

    // Its size and its pixels are no matter for guessing.
    Framing framing = {MAX(reading->framing.crop, CROP_NONE), reading->framing.area,
                       .is_section = reading->framing.is_section};
    Geometry geometry = import->geometry;
    geometry.scale = (Size){1, 1};
    geometry.is_wide = false;
    picture->indexed =
        framing_apply(host, picture->original, &framing, geometry, false, &picture->screenshot, error);
    return picture->indexed != NULL;
}

static bool check_transparency(const Art *art, const Reading *reading, GError **error)
{
    bool is_clear = art->first_translucent < 0;
    if (is_clear && (art->clear_pixels == 0 || reading->transparency.kind == TRANSPARENCY_FILL))
        return true;
    int at = MAX(art->first_translucent, 0);
    while (art->numbers[at] < ART_TRANSLUCENT)
        at++;
    Rect pixel = image_origin_of_pixel(art->picture, at);
    return fail(error,
                "pixel %d,%d is %s, which the screen cannot show; --transparent ignore uses the colour "
                "stored there%s",
                pixel.x, pixel.y, is_clear ? "transparent" : "half transparent",
                is_clear ? ", and --transparent COLOUR fills it in" : "");
}

// The picture has its original, unless reading that failed.
static bool frame_art(const Host *host, const Reading *reading, const Import *import, Picture *picture,
                      GError **error)
{
    Import alpha = {.key = {reading->transparency.kind == TRANSPARENCY_IGNORE ? KEY_IGNORE : KEY_UNSET}};
    if (!picture->original || !import_trim(&alpha, &picture->original, error))
        return false;
    if (!reading->framing.is_section && !reading->framing.is_exact &&
        picture->original->width % SPRITE_PIXELS == 0 && picture->original->height % SPRITE_LINES == 0)
        host_note(host, "it has the size of a sheet of sprites, which beam-c64 sprites converts");
    Image *framed =
        framing_apply(host, picture->original, &reading->framing, import->geometry,
                      reading->transparency.kind == TRANSPARENCY_FILL, &picture->screenshot, error);
    picture->art =
        framed ? art_new(host, framed, &(Import){.rounds_alpha = import->rounds_alpha}, error) : NULL;
    return picture->art && check_transparency(picture->art, reading, error);
}

// A C64 file may begin with anything, so a format without a signature needs its name too.
bool picture_is_art(const char *path, GBytes *file)
{
    g_autofree char *extension = path_extension(path);
    g_autoptr(GBytes) body = plus3dos_body(file);
    return (is_art_file(file) && (has_picture_signature(file) || !packer_of_file(path))) ||
           word_position(extension, "tga spd", " ") >= 0 || is_fli_file(file) ||
           (g_str_equal(extension, "scr") && g_bytes_get_size(body) == ZX_SCREEN_BYTES);
}

static bool count_cells(Picture *picture, GError **error)
{
    const Image *framed = picture_framed(picture);
    picture->columns = framed->width / 8;
    picture->rows = framed->height / 8;
    return picture->columns * picture->rows <= C64_MAX_CELLS ||
           fail(error, "the picture has %dx%d cells, and the limit is %d", picture->columns, picture->rows,
                C64_MAX_CELLS);
}

static Picture *picture_new(const char *path, Image *original)
{
    return g_memdup2(&(Picture){path, original, .border = NO_BORDER}, sizeof(Picture));
}

Picture *picture_of_art(const Host *host, const char *path, Image *original, const Reading *reading,
                        const Import *import, GError **error)
{
    g_autoptr(Picture) picture = picture_new(path, original);
    if (frame_art(host, reading, import, picture, error) && count_cells(picture, error))
        return g_steal_pointer(&picture);
    blame(error, path);
    return NULL;
}

Picture *picture_of_native(const Host *host, const char *path, GBytes *file, const Reading *reading,
                           const Import *import, const PaletteChoice *palette, GError **error)
{
    g_autoptr(Picture) picture = picture_new(path, NULL);
    if (read_native(host, file, reading, import, palette, picture, error) && count_cells(picture, error))
        return g_steal_pointer(&picture);
    blame(error, path);
    return NULL;
}

Picture *picture_read(const Host *host, const char *path, const Reading *reading, const Import *import,
                      const PaletteChoice *palette, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return NULL;
    if (!picture_is_art(path, file))
        return picture_of_native(host, path, file, reading, import, palette, error);
    Reading own = *reading;
    own.framing.is_exact = is_charpad_file(file);
    return picture_of_art(host, path, import_picture(host, path, file, import, error), &own, import, error);
}
