#include "tools/c64/compare.h"

#include "tools/c64/compare/stream.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/decoder.h"
#include "tools/c64/model/still.h"
#include "tools/c64/stages.h"

// The art need not use every colour of a palette file, but the asset holds them all.
static bool compare_palette(const Asset *asset, const PaletteChoice *palette, GError **error)
{
    for (int colour = 0; palette->is_from_file && colour < C64_COLOURS; colour++)
        if (asset->palette[colour] != palette->colours[colour])
            return fail(error, "colour %d (%s) is #%06x in the asset, and #%06x in the file of --palette",
                        colour, colour_name(colour), colour_rgb(asset->palette[colour]),
                        colour_rgb(palette->colours[colour]));
    return true;
}

static bool compare_border(const Asset *asset, const Settings *settings, const Picture *picture,
                           GError **error)
{
    int shown = still_layout_of(asset).border;
    int wanted = settings->border == NO_BORDER ? picture->border : settings->border;
    return shown == wanted || shown == NO_BORDER || wanted == NO_BORDER ||
           fail(error, "the border differs from the art: it shows %d (%s) and should show %d (%s)", shown,
                colour_name(shown), wanted, colour_name(wanted));
}

static bool compare_pixels(const Asset *asset, const Image *art, GError **error)
{
    g_autoptr(Image) shown = still_show(asset, error);
    if (!shown)
        return false;
    if (shown->width != art->width || shown->height != art->height)
        return fail(error, "it shows %dx%d pixels, and the art has %dx%d", shown->width, shown->height,
                    art->width, art->height);
    int wrong = 0;
    int first = 0;
    for (int at = 0; at < art->width * art->height; at++)
        if (shown->indices[at] != art->indices[at] && wrong++ == 0)
            first = at;
    if (wrong == 0)
        return true;
    Rect pixel = image_origin_of_pixel(art, first);
    return fail(error,
                "%d pixels differ from the art; the first is its pixel %d,%d in cell %d,%d, which shows %d "
                "(%s) and should show %d (%s)",
                wrong, pixel.x, pixel.y, first % art->width / 8, first / art->width / 8,
                shown->indices[first], colour_name(shown->indices[first]), art->indices[first],
                colour_name(art->indices[first]));
}

bool c64_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                 Comparison *comparison, GError **error)
{
    if (!compare_palette(asset, &artwork->palette, error))
        return false;
    if (settings->is_stream)
        return stream_compare(asset, artwork, comparison, error);
    const Picture *picture = artwork->pictures->pdata[0];
    comparison->frames = 1;
    return compare_pixels(asset, picture->indexed, error) &&
           compare_border(asset, settings, picture, error) &&
           (!asset->packer->codes_pixels || decoder_run(asset, &comparison->costs->decoder_cycles, error));
}
