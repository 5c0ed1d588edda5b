#include "tools/c64/stages.h"

#include "tools/c64/encode/characters.h"
#include "tools/c64/encode/pixels.h"
#include "tools/c64/encode/sprites.h"
#include "tools/c64/encode/still.h"
#include "tools/c64/encode/stream.h"
#include "tools/c64/layout.h"

Asset *c64_outline(const Settings *settings, const Artwork *artwork)
{
    if (settings->kind == KIND_CHARACTERS || settings->kind == KIND_SPRITES)
        return NULL;
    return settings->kind == KIND_STREAM ? stream_outline(&artwork->builder)
                                         : still_outline(settings, artwork_picture(artwork, 0), artwork->fit);
}

Asset *c64_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    if (settings->kind == KIND_STREAM)
        return stream_encode(host, settings, &artwork->builder, error);
    if (settings->kind == KIND_CHARACTERS)
        return characters_encode(host, settings, artwork, error);
    if (settings->kind == KIND_SPRITES)
        return sprites_encode(host, settings, artwork, error);
    const Picture *picture = artwork_picture(artwork, 0);
    const Packer *packer = settings->shared.packer;
    if (packer->codes_pixels && !pixels_check_size(packer, picture->columns, picture->rows, error))
        return NULL;
    Asset *asset = still_encode(host, settings, picture, artwork->fit, error);
    int choices = count_bits(artwork->fit.backgrounds);
    if (asset && choices > 1) {
        int background = still_layout_of(asset).background;
        host_detail(host, "background: %d (%s), of %d that are possible; --background overrides that",
                    background, colour_name(background), choices);
    }
    return asset;
}
