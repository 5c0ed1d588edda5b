#include "tools/c64/compare.h"

#include "tools/c64/compare/picture.h"
#include "tools/c64/compare/stream.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/characters.h"
#include "tools/c64/model/decoder.h"
#include "tools/c64/model/fli.h"
#include "tools/c64/model/interlace.h"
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

static bool compare_characters(const Settings *settings, const Artwork *artwork, const Asset *asset,
                               Comparison *comparison, GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error) || !compare_set(asset, &layout, artwork, error))
        return false;
    CodeSet fetched = {0};
    for (; comparison->frames < layout.map_count; comparison->frames++) {
        const Picture *picture = artwork_picture(artwork, comparison->frames);
        g_autoptr(Image) shown = characters_show(
            asset, &layout, characters_map(asset, &layout.maps[comparison->frames]), &fetched, error);
        if (!shown || !compare_pixels(shown, picture->indexed, error))
            return layout.map_count > 1 && blame(error, picture->path);
    }
    comparison->costs->characters = code_set_count(&fetched);
    return compare_border(layout.border, settings, artwork, error);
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
    return true;
}

// The art has the even columns of the first frame and the odd ones of the second, which covers every wide
// pixel.
static bool compare_interlace(const Settings *settings, const Artwork *artwork, const Asset *asset,
                              Comparison *comparison, GError **error)
{
    InterlaceLayout layout;
    if (!interlace_layout_read(asset, &layout, error))
        return false;
    if (layout.shift != settings->shifts)
        return fail(error, "its second frame has a shift of %d, and should have %d", layout.shift,
                    settings->shifts);
    g_autoptr(Image) woven = interlace_show(asset, &layout, 0, error);
    g_autoptr(Image) second = woven ? interlace_show(asset, &layout, 1, error) : NULL;
    if (!second)
        return false;
    for (size_t at = 1; at < image_size(woven); at += 2)
        woven->indices[at] = second->indices[at];
    comparison->frames = 2;
    return compare_pixels(woven, artwork_picture(artwork, 0)->indexed, error) &&
           compare_border(layout.first.border, settings, artwork, error);
}

// verify has a report for late frames, and a conversion says it here.
static bool compare_animation(const Host *host, const Settings *settings, const Artwork *artwork,
                              const Asset *asset, Comparison *comparison, GError **error)
{
    AnimationCosts *costs = &comparison->costs->animation;
    if (!animation_compare(settings, artwork, asset, costs, &comparison->costs->characters, error))
        return false;
    comparison->frames = (int)artwork->delays->len;
    if (costs->late_frames && !comparison->is_thorough)
        host_note(host,
                  "%d %s longer to draw than to stay, so the animation will be slower; a --delay of %d is "
                  "enough for all",
                  costs->late_frames, costs->late_frames == 1 ? "frame takes" : "frames take",
                  costs->least_delay);
    return true;
}

static bool compare_fli(const Artwork *artwork, const Asset *asset, Comparison *comparison, GError **error)
{
    g_autoptr(Image) shown = fli_show(asset, error);
    comparison->frames = 1;
    return shown && compare_pixels(shown, artwork_picture(artwork, 0)->indexed, error);
}

static bool compare_still(const Settings *settings, const Artwork *artwork, const Asset *asset,
                          Comparison *comparison, GError **error)
{
    g_autoptr(Image) shown = still_show(asset, error);
    comparison->frames = 1;
    return shown && compare_pixels(shown, artwork_picture(artwork, 0)->indexed, error) &&
           compare_border(still_layout_of(asset).border, settings, artwork, error) &&
           (!asset->packer->codes_pixels || decoder_run(asset, &comparison->costs->decoder_cycles, error));
}

bool c64_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                 Comparison *comparison, GError **error)
{
    if (!compare_palette(asset, &artwork->palette, error))
        return false;
    switch (settings->kind) {
    case KIND_STILL:
        break;
    case KIND_STREAM:
        return stream_compare(asset, artwork, comparison, error);
    case KIND_CHARACTERS:
        return compare_characters(settings, artwork, asset, comparison, error);
    case KIND_SPRITES:
        return compare_sprites(artwork, asset, comparison, error);
    case KIND_INTERLACE:
        return compare_interlace(settings, artwork, asset, comparison, error);
    case KIND_FLI:
        return compare_fli(artwork, asset, comparison, error);
    case KIND_ANIMATION:
        return compare_animation(host, settings, artwork, asset, comparison, error);
    }
    return compare_still(settings, artwork, asset, comparison, error);
}
