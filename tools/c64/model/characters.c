// After Christian Bauer's VIC-II article (vic-ii.txt, 1996), sections 3.7.3.1, 3.7.3.2 and 3.7.3.5. Of a
// CharacterMode only the MCM and ECM bits are read.
#include "tools/c64/model/characters.h"

#include <string.h>

// MCM makes a cell multicolour only if its colour RAM has bit 3, and leaves it colours 0 to 7 either way. ECM
// takes the background from the register that the screen byte's top bits name.
static void shift_out(const CharacterMode *mode, const uint8_t *d021, uint8_t graphics, uint8_t screen,
                      uint8_t colour, uint8_t *out)
{
    uint8_t ink = colour & (mode->mcm ? 7 : 15);
    for (int pixel = 0; pixel < 8; pixel++) {
        int pair = graphics >> (6 - (pixel & 6)) & 3;
        if (mode->mcm && colour & 8)
            out[pixel] = pair == 3 ? ink : d021[pair] & 15;
        else
            out[pixel] = graphics << pixel & 0x80 ? ink : d021[mode->ecm ? screen >> 6 : 0] & 15;
    }
}

VideoMatrix characters_map(const Asset *asset, const MapLayout *map)
{
    const uint8_t *memory = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    return (VideoMatrix){map->columns, map->rows, memory + map->screen, memory + map->colour};
}

Image *characters_show(const Asset *asset, const CharacterLayout *layout, VideoMatrix matrix,
                       CodeSet *fetched, GError **error)
{
    const uint8_t *memory = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    const uint8_t *set = character_set_of(asset, layout);
    if (memcmp(memory + layout->registers, layout->colours, (size_t)layout->mode->registers) != 0)
        return fail_null(error, "the asset is damaged: its layout and its buffer give different registers");
    g_autoptr(Image) view =
        c64_picture_new(8 * (int64_t)matrix.columns, 8 * (int64_t)matrix.rows, asset->palette, error);
    if (!view)
        return NULL;
    for (int vc = 0; vc < matrix.columns * matrix.rows; vc++) {
        uint8_t screen = matrix.screen[vc];
        int code = layout->mode->ecm ? screen & 63 : screen;
        if (code >= layout->characters)
            return fail_null(error, "cell %d,%d has character %d, and the set has only %d",
                             vc % matrix.columns, vc / matrix.columns, code, layout->characters);
        fetched->has[code] = true;
        for (int rc = 0; rc < 8; rc++)
            shift_out(layout->mode, memory + layout->registers, set[code << 3 | rc], screen,
                      matrix.colour[vc],
                      view->indices + (vc / matrix.columns * 8 + rc) * view->width + vc % matrix.columns * 8);
    }
    return image_apply_palette(view, error) ? g_steal_pointer(&view) : NULL;
}
