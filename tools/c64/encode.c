#include "tools/c64/stages.h"

#include "tools/c64/encode/animation.h"
#include "tools/c64/encode/characters.h"
#include "tools/c64/encode/fli.h"
#include "tools/c64/encode/interlace.h"
#include "tools/c64/encode/overlay.h"
#include "tools/c64/encode/pixels.h"
#include "tools/c64/encode/sprites.h"
#include "tools/c64/encode/still.h"
#include "tools/c64/encode/stream.h"
#include "tools/c64/layout.h"

Asset *c64_outline(const Settings *settings, const Artwork *artwork)
{
    switch (settings->kind) {
    case KIND_STILL:
        return still_outline(settings, artwork_picture(artwork, 0), artwork->fit);
    case KIND_STREAM:
        return stream_outline(&artwork->builder);
    case KIND_INTERLACE:
        return interlace_outline(settings, artwork);
    default:
        return NULL;
    }
}

static Asset *encode_still(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    const Picture *picture = artwork_picture(artwork, 0);
    const Packer *packer = settings->shared.packer;
    if (packer->codes_pixels && !pixels_check_size(packer, picture->columns, picture->rows, error))
        return NULL;
    if (artwork->overlay)
        return overlay_encode(host, settings, picture, artwork->overlay, error);
    Asset *asset = still_encode(host, settings, picture, artwork->fit, error);
    int choices = count_bits(artwork->fit.backgrounds);
    if (asset && choices > 1) {
        int background = still_layout_of(asset).background;
        host_detail(host, "background: %d (%s), of %d that are possible; --background overrides that",
                    background, colour_name(background), choices);
    }
    return asset;
}

Asset *c64_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    switch (settings->kind) {
    case KIND_STILL:
        break;
    case KIND_STREAM:
        return stream_encode(host, settings, &artwork->builder, error);
    case KIND_CHARACTERS:
        return characters_encode(host, settings, artwork, error);
    case KIND_SPRITES:
        return sprites_encode(host, settings, artwork, error);
    case KIND_INTERLACE:
        return interlace_encode(host, settings, artwork, error);
    case KIND_FLI:
        return fli_encode(host, settings, artwork, error);
    case KIND_ANIMATION:
        return animation_encode(host, settings, artwork, error);
    }
    return encode_still(host, settings, artwork, error);
}
