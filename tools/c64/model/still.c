#include "tools/c64/model/still.h"

#include "tools/c64/layout.h"
#include "tools/c64/model/sprites.h"
#include "tools/c64/model/vic.h"

C64Bitmap *still_unpack(const Asset *asset, GError **error)
{
    StillLayout layout;
    if (!still_layout_read(asset, &layout, error))
        return NULL;
    g_autoptr(C64Bitmap) picture = c64_bitmap_new(layout.columns, layout.rows, layout.mode, error);
    if (!picture)
        return NULL;
    c64_bitmap_gather(picture, &layout.parts, g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL));
    picture->border = (uint8_t)MAX(layout.border, 0);
    if (layout.background != (picture->background & 15))
        return fail_null(error, "the asset is damaged: its layout and its buffer give different backgrounds");
    return g_steal_pointer(&picture);
}

Image *still_show(const Asset *asset, GError **error)
{
    g_autoptr(C64Bitmap) picture = still_unpack(asset, error);
    g_autoptr(Image) view = picture ? vic_show(picture, asset->palette, error) : NULL;
    OverlayLayout overlay = still_layout_of(asset).overlay;
    if (view && overlay.sprites &&
        !overlay_draw(g_bytes_get_data(asset_buffer(asset, 1)->raw, NULL), &overlay, view, error))
        return NULL;
    return g_steal_pointer(&view);
}
