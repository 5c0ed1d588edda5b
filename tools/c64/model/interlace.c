#include "tools/c64/model/interlace.h"

#include "tools/c64/model/still.h"
#include "tools/c64/model/vic.h"

#include <string.h>

// XSCROLL delays the sequencer, which shows the background until it is loaded.
Image *interlace_show(const Asset *asset, const InterlaceLayout *layout, int frame, GError **error)
{
    g_autoptr(C64Bitmap) memory = still_unpack(asset, error);
    if (!memory)
        return NULL;
    c64_bitmap_gather(memory, interlace_parts(layout, frame),
                      g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL));
    g_autoptr(Image) view = vic_show(memory, asset->palette, error);
    if (!view)
        return NULL;
    size_t xscroll = frame ? (size_t)layout->shift : 0;
    for (uint8_t *line = view->indices; line < view->indices + image_size(view); line += view->width) {
        memmove(line + xscroll, line, (size_t)view->width - xscroll);
        memset(line, memory->background & 15, xscroll);
    }
    return image_apply_palette(view, error) ? g_steal_pointer(&view) : NULL;
}
