#include "tools/c64/interlace.h"

#include "lib/transfer.h"

static void transfer_second(Transfer *way, InterlaceLayout *layout)
{
    layout->second.bitmap =
        transfer(way, layout->second.bitmap, 0, MAX_UNPACKED_BYTES, "second_bitmap_offset");
    layout->second.screen =
        transfer(way, layout->second.screen, 0, MAX_UNPACKED_BYTES, "second_screen_offset");
    layout->shift = transfer(way, layout->shift, 0, 1, "shift");
}

void interlace_layout_write(const InterlaceLayout *layout, Asset *asset)
{
    InterlaceLayout copy = *layout;
    still_layout_write(&layout->first, asset);
    transfer_second(&(Transfer){.to = asset}, &copy);
}

bool interlace_layout_read(const Asset *asset, InterlaceLayout *layout, GError **error)
{
    *layout = (InterlaceLayout){0};
    if (!still_layout_read(asset, &layout->first, error))
        return false;
    Transfer way = {.from = asset};
    layout->second = layout->first.parts;
    transfer_second(&way, layout);
    return transfer_check(&way, error) &&
           ((layout->first.mode->mcm && !layout->second.by_columns &&
             c64_layout_is_sound(&layout->second, layout->first.columns * layout->first.rows)) ||
            fail(error, "the asset is damaged: its layout is not that of two multicolour frames"));
}
