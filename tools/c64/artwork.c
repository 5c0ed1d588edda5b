#include "tools/c64/artwork.h"

Asset *artwork_new_asset(const Artwork *artwork, const Settings *settings)
{
    Asset *asset = asset_new(settings->shared.packer);
    asset_set_palette(asset, artwork_picture(artwork, 0)->indexed->palette, C64_COLOURS);
    return asset;
}

Asset *artwork_fill_asset(const Artwork *artwork, Asset *asset, const char *name, GByteArray *bytes,
                          GError **error)
{
    g_autoptr(GBytes) buffer = g_byte_array_free_to_bytes(bytes);
    if (asset_add_raw(asset, name, buffer, error) &&
        (!artwork->character_set || asset_add_raw(asset, "set", artwork->character_set, error)))
        return asset;
    asset_free(asset);
    return NULL;
}
