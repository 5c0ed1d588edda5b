#include "tools/c64/sprites.h"

#include "lib/transfer.h"

static void transfer_layout(Transfer *way, SpriteLayout *layout)
{
    const int most = MAX_UNPACKED_BYTES;
    layout->width = transfer(way, layout->width, 1, MAX_PIECES * SPRITE_PIXELS, "width");
    layout->height = transfer(way, layout->height, 1, MAX_PIECES * SPRITE_LINES, "height");
    layout->frames = transfer(way, layout->frames, 1, MAX_SPRITE_FRAMES, "frames");
    layout->pieces = transfer(way, layout->pieces, 1, MAX_PIECES, "pieces");
    layout->sprites = transfer(way, layout->sprites, 1, MAX_SPRITES, "sprites");
    layout->numbers = transfer(way, layout->numbers, 0, most, "numbers_offset");
    layout->colours = transfer(way, layout->colours, 0, most, "colours_offset");
    layout->x = transfer_optional(way, layout->x, C64_ABSENT, 0, most, "x_offset");
    layout->y = transfer_optional(way, layout->y, C64_ABSENT, 0, most, "y_offset");
    layout->delays = transfer_optional(way, layout->delays, C64_ABSENT, 0, most, "delays_offset");
    layout->registers = transfer(way, layout->registers, 0, most, "registers_offset");
    layout->shared[0] = transfer(way, layout->shared[0], 0, 15, "d025");
    layout->shared[1] = transfer(way, layout->shared[1], 0, 15, "d026");
    layout->background = transfer(way, layout->background, 0, 15, "background");
}

void sprite_layout_write(const SpriteLayout *layout, Asset *asset)
{
    SpriteLayout copy = *layout;
    transfer_layout(&(Transfer){.to = asset}, &copy);
}

bool sprite_layout_read(const Asset *asset, SpriteLayout *layout, GError **error)
{
    if (asset->buffers->len != 1 || asset->palette_size != C64_COLOURS)
        return fail(error, "the asset is damaged: sprites have one buffer and 16 colours");
    Transfer way = {.from = asset};
    *layout = (SpriteLayout){0};
    transfer_layout(&way, layout);
    int last_table = MAX(MAX(layout->numbers, layout->colours), MAX(layout->x, layout->y));
    int end = MAX(MAX(last_table + layout->frames * layout->pieces, layout->registers + 2),
                  MAX(SPRITE_BYTES * layout->sprites, layout->delays + layout->frames));
    return transfer_check(&way, error) &&
           ((size_t)end <= g_bytes_get_size(asset_buffer(asset, 0)->raw) ||
            fail(error, "the asset is damaged: a part of the sprites lies outside the buffer"));
}
