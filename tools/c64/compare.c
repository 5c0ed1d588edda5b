#include "tools/c64/compare.h"

#include "tools/c64/compare/stream.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/characters.h"
#include "tools/c64/model/decoder.h"
#include "tools/c64/model/sprites.h"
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

static bool compare_border(int shown, const Settings *settings, const Picture *picture, GError **error)
{
    int wanted = picture_border(picture, settings->border);
    return shown == wanted || shown == NO_BORDER || wanted == NO_BORDER ||
           fail(error, "the border differs from the art: it shows %d (%s) and should show %d (%s)", shown,
                colour_name(shown), wanted, colour_name(wanted));
}

static bool compare_pixels(const Image *shown, const Image *art, GError **error)
{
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

static bool compare_delay(int delay, const Artwork *artwork, int frame, GError **error)
{
    int wanted = artwork->delays ? g_array_index(artwork->delays, int, frame) : USUAL_DELAY;
    return delay == wanted || fail(error, "it stays for %d video frames, and should for %d", delay, wanted);
}

static bool compare_characters(const Settings *settings, const Artwork *artwork, const Asset *asset,
                               Comparison *comparison, GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error))
        return false;
    if (artwork->character_set &&
        !(layout.has_given_set && g_bytes_equal(artwork->character_set, asset_buffer(asset, 1)->raw)))
        return fail(error, "the file of --set is not the set that the asset was made for");
    CodeSet fetched = {0};
    for (; comparison->frames < layout.map_count; comparison->frames++) {
        const Picture *picture = artwork_picture(artwork, comparison->frames);
        g_autoptr(Image) shown = characters_show(asset, &layout, comparison->frames, &fetched, error);
        if (!shown || !compare_pixels(shown, picture->indexed, error))
            return layout.map_count > 1 && blame(error, picture->path);
    }
    for (int code = 0; code < MAX_CHARACTERS; code++)
        comparison->costs->characters += fetched.has[code];
    return compare_border(layout.border, settings, artwork_picture(artwork, 0), error);
}

static bool compare_sprites(const Artwork *artwork, const Asset *asset, Comparison *comparison,
                            GError **error)
{
    SpriteLayout layout;
    if (!sprite_layout_read(asset, &layout, error))
        return false;
    const Frames *frames = artwork->frames;
    if (layout.frames != frames->count)
        return fail(error, "it has %d frames, and the art has %d", layout.frames, frames->count);
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    const Image *sheet = artwork_picture(artwork, 0)->indexed;
    for (; comparison->frames < layout.frames; comparison->frames++) {
        Rect area = frame_area(frames, comparison->frames);
        g_autoptr(Image) art = image_resample(sheet, area, area.width, area.height, error);
        g_autoptr(Image) shown =
            art ? sprites_show(asset, &layout, comparison->frames, NO_COLOUR, error) : NULL;
        if (!shown || !compare_pixels(shown, art, error) ||
            (layout.delays != C64_ABSENT && !compare_delay(buffer[layout.delays + comparison->frames],
                                                           artwork, comparison->frames, error))) {
            g_prefix_error(error, "frame %d: ", comparison->frames);
            return false;
        }
    }
    comparison->costs->sprites = layout.sprites;
    comparison->costs->sprites_a_frame = layout.pieces;
    return true;
}

bool c64_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                 Comparison *comparison, GError **error)
{
    if (!compare_palette(asset, &artwork->palette, error))
        return false;
    if (settings->kind == KIND_STREAM)
        return stream_compare(asset, artwork, comparison, error);
    if (settings->kind == KIND_CHARACTERS)
        return compare_characters(settings, artwork, asset, comparison, error);
    if (settings->kind == KIND_SPRITES)
        return compare_sprites(artwork, asset, comparison, error);
    const Picture *picture = artwork_picture(artwork, 0);
    g_autoptr(Image) shown = still_show(asset, error);
    comparison->frames = 1;
    return shown && compare_pixels(shown, picture->indexed, error) &&
           compare_border(still_layout_of(asset).border, settings, picture, error) &&
           (!asset->packer->codes_pixels || decoder_run(asset, &comparison->costs->decoder_cycles, error));
}
