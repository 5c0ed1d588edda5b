#include "tools/c64/art.h"

#include "formats/explanation.h"
#include "formats/manifest.h"
#include "formats/pictures.h"
#include "lib/files.h"
#include "tools/c64/vic.h"

#include <string.h>

const Option reading_options[] = {
    {"palette", "PALETTE", "a known palette's name, a .vpl or .gpl file, or indices (default: identify it)",
     .recorded = true, .may_be_path = true},
    {"scale", "SCALE", "file pixels to a hires pixel: N, NxM, or wide for 160x200 art (default: guess)",
     .recorded = true},
    {"crop", "AREA", "X,Y for one screen, X,Y,WIDTH,HEIGHT, or none (default: cut off a screenshot's border)",
     .recorded = true},
    {"transparent", "COLOUR",
     "what transparent pixels become, or ignore to use their RGB (default: refuse them)", .recorded = true},
    {0},
};

static bool parse_options(const Settings *settings, const Asset *asset, Reading *reading, GError **error)
{
    *reading = (Reading){0};
    if (!framing_parse(&reading->framing, recorded_text(settings, asset, "scale"),
                       recorded_text(settings, asset, "crop"), error))
        return false;
    reading->framing.must_be_hires = g_strcmp0(recorded_text(settings, asset, "mode"), "hires") == 0;
    reading->framing_is_given = settings_has(settings, "scale") || settings_has(settings, "transparent");
    const char *transparent = recorded_text(settings, asset, "transparent");
    if (transparent)
        reading->transparency = g_str_equal(transparent, "ignore") ? TRANSPARENCY_IGNORE : TRANSPARENCY_FILL;
    if (reading->transparency == TRANSPARENCY_FILL &&
        !colour_parse(transparent, &reading->palette.transparent))
        return fail_usage(error,
                          "--transparent takes ignore, a colour from 0 to 15 or a colour's name, not '%s'",
                          transparent);
    return true;
}

bool reading_check_options(const Settings *settings, GError **error)
{
    Reading reading;
    return parse_options(settings, NULL, &reading, error) &&
           palette_choice_check(settings_text(settings, "palette", NULL), error);
}

bool reading_prepare(Job *job, const Asset *asset, Reading *reading, GError **error)
{
    if (!parse_options(job->settings, asset, reading, error))
        return false;
    const char *choice = recorded_text(job->settings, asset, "palette");
    bool from_manifest = asset && choice && !settings_has(job->settings, "palette");
    if (!from_manifest || g_ascii_strcasecmp(choice, "indices") == 0)
        return palette_choose(job, choice, &reading->palette, error);
    // The manifest holds the colours themselves, so a palette file need not be there any more.
    reading->palette.rule = PALETTE_GIVEN;
    memcpy(reading->palette.colours, asset->palette, sizeof reading->palette.colours);
    return true;
}

void art_free(Art *art)
{
    g_clear_pointer(&art->original, image_free);
    g_clear_pointer(&art->picture, image_free);
    g_clear_pointer(&art->native, c64_file_free);
    g_free(art);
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
    if (word_position(extension, "png gif bmp", " ") >= 0)
        return fail_null(error, "the file is not a PNG, GIF, BMP or IFF picture, whatever its name says");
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

static bool read_native(Job *job, const char *path, GBytes *file, const Reading *reading, Art *art,
                        GError **error)
{
    size_t size;
    art->native = native_file_read(path, file, &size, error);
    if (!art->native)
        return false;
    if (reading->framing_is_given)
        return fail(error, "--scale and --transparent have no effect on a %s file", art->native->format_name);
    if (art->native->lacked_background)
        job_note(job, "the file ends before its background colour, which is taken as black");
    art->border = art->native->picture->border & 15;
    art->original = vic_show(art->native->picture, reading->palette.colours, error);
    if (!art->original)
        return false;

    // Its size and its pixels are no matter for guessing.
    Framing framing = {SCALE_GIVEN,
                       1,
                       1,
                       MAX(reading->framing.crop, CROP_NONE),
                       reading->framing.area,
                       false,
                       reading->framing.is_section};
    Colour border;
    art->picture = framing_apply(job, art->original, &framing, &border, error);
    return art->picture != NULL;
}

static bool check_transparency(const Image *image, const Reading *reading, GError **error)
{
    for (int at = 0; at < image->width * image->height; at++) {
        Colour alpha = image->pixels[at] & OPAQUE;
        if (alpha == OPAQUE || (alpha == 0 && reading->transparency == TRANSPARENCY_FILL))
            continue;
        Rect pixel = image_origin_of_pixel(image, at);
        return fail(error,
                    "pixel %d,%d is %s, which a bitmap cannot show; --transparent ignore uses the colour "
                    "stored there%s",
                    pixel.x, pixel.y, alpha ? "half transparent" : "transparent",
                    alpha ? "" : ", and --transparent COLOUR fills it in");
    }
    return true;
}

static bool read_picture(Job *job, GBytes *file, const Reading *reading, Art *art, GError **error)
{
    Image *original = art->original = picture_file_read(file, error);
    if (!original)
        return false;
    for (int at = 0; reading->transparency == TRANSPARENCY_IGNORE && at < original->width * original->height;
         at++)
        original->pixels[at] |= OPAQUE;
    Colour border = 0;
    g_autoptr(Image) framed = framing_apply(job, original, &reading->framing, &border, error);
    if (!framed || !check_transparency(framed, reading, error))
        return false;
    if (framed->width / 8 * (framed->height / 8) > C64_MAX_CELLS)
        return fail(error, "the picture has %dx%d cells, and the limit is %d", framed->width / 8,
                    framed->height / 8, C64_MAX_CELLS);

    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    art->picture = palette_apply(job, framed, &reading->palette, marks, error);
    if (!art->picture)
        return explanation_refuse(job, original, marks, error);
    uint8_t entry = 0;
    if (border & OPAQUE)
        palette_assign(&border, 1, art->picture->palette, C64_COLOURS, &entry);
    art->border = entry;
    return true;
}

Art *art_read(Job *job, const char *path, const Reading *reading, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, path, error);
    if (!file)
        return NULL;
    g_autoptr(Art) art = g_new0(Art, 1);
    if (is_picture_file(file) ? read_picture(job, file, reading, art, error)
                              : read_native(job, path, file, reading, art, error))
        return g_steal_pointer(&art);
    if (!g_str_equal(path, job->subject))
        g_prefix_error(error, "%s: ", path);
    return NULL;
}
