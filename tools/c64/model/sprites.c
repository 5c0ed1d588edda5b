#include "tools/c64/model/sprites.h"

#include "tools/c64/model/vic.h"

#include <string.h>

// The VIC-II fetches 63 bytes, three a line.
static bool draw_sprite(const uint8_t *data, const VicColours *colours, int left, int top, Image *view,
                        GError **error)
{
    for (int mc = 0; mc < 63; mc++) {
        uint8_t pixels[8];
        memset(pixels, NO_COLOUR, sizeof pixels);
        vic_shift_out_sprite(data[mc], colours, 0, pixels);
        for (int pixel = 0; pixel < 8; pixel++) {
            int x = left + mc % 3 * 8 + pixel;
            int y = top + mc / 3;
            if (pixels[pixel] == NO_COLOUR)
                continue;
            if (x < 0 || y < 0 || x >= view->width || y >= view->height)
                return fail(error, "a sprite draws at %d,%d, which is outside its frame", x, y);
            view->indices[y * view->width + x] = pixels[pixel];
        }
    }
    return true;
}

bool overlay_draw(const uint8_t *memory, const OverlayLayout *layout, Image *view, GError **error)
{
    for (int sprite = layout->sprites - 1; sprite >= 0; sprite--) {
        const uint8_t *d000 = memory + layout->places + 2 * sprite;
        int x = d000[0] | (memory[layout->high_x] >> sprite & 1) << 8;
        if (!draw_sprite(memory + (sprite << 6), &(VicColours){.sprites = {memory[layout->colours + sprite]}},
                         x - 24, d000[1] - 50, view, error))
            return false;
    }
    return image_apply_palette(view, error);
}

Image *sprites_show(const Asset *asset, const SpriteLayout *layout, int frame, int behind, GError **error)
{
    const uint8_t *memory = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    if (memory[layout->registers] != layout->shared[0] || memory[layout->registers + 1] != layout->shared[1])
        return fail_null(error, "the asset is damaged: its layout and its buffer give different registers");
    g_autoptr(Image) view = image_new(layout->width, layout->height, true, error);
    if (!view)
        return NULL;
    memcpy(view->palette, asset->palette, C64_COLOURS * sizeof *view->palette);
    view->palette_size = MAX(C64_COLOURS, behind + 1);
    memset(view->indices, behind, image_size(view));
    // A sprite with a lower number lies in front.
    for (int piece = (frame + 1) * layout->pieces - 1; piece >= frame * layout->pieces; piece--) {
        int pointer = memory[layout->numbers + piece];
        uint8_t colour = memory[layout->colours + piece];
        if (pointer >= layout->sprites)
            return fail_null(error, "frame %d has sprite %d, and there are only %d", frame, pointer,
                             layout->sprites);
        VicColours colours = {.are_sprites_multicolour = colour & MULTICOLOUR_PIECE,
                              .sprites_01 = memory[layout->registers],
                              .sprites_11 = memory[layout->registers + 1],
                              .sprites = {colour}};
        if (!draw_sprite(memory + (pointer << 6), &colours,
                         layout->x == C64_ABSENT ? 0 : memory[layout->x + piece],
                         layout->y == C64_ABSENT ? 0 : memory[layout->y + piece], view, error))
            return NULL;
    }
    return image_apply_palette(view, error) ? g_steal_pointer(&view) : NULL;
}
