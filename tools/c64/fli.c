#include "tools/c64/fli.h"

#include "lib/transfer.h"

#include <stddef.h>

static void transfer_layout(Transfer *way)
{
    static const struct {
        const char *name;
        int value;
    } offsets[] = {{"bitmap", offsetof(FliBitmap, bitmap)},
                   {"screens", offsetof(FliBitmap, screens)},
                   {"colour", offsetof(FliBitmap, colour)},
                   {"backgrounds", offsetof(FliBitmap, backgrounds)}};
    for (size_t at = 0; at < G_N_ELEMENTS(offsets); at++)
        transfer(way, offsets[at].value, offsets[at].value, offsets[at].value, "%s_offset", offsets[at].name);
}

void fli_layout_write(Asset *asset)
{
    transfer_layout(&(Transfer){.to = asset});
}

const FliBitmap *fli_of(const Asset *asset, GError **error)
{
    Transfer way = {.from = asset};
    transfer_layout(&way);
    if (!transfer_check(&way, error))
        return NULL;
    if (asset->buffers->len != 1 || asset->palette_size != C64_COLOURS ||
        g_bytes_get_size(asset_buffer(asset, 0)->raw) != sizeof(FliBitmap))
        return fail_null(error, "the asset is damaged: FLI has one buffer of %zu bytes, and 16 colours",
                         sizeof(FliBitmap));
    return g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
}
