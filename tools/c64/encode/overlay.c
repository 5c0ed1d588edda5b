#include "tools/c64/encode/overlay.h"

#include "tools/c64/encode/still.h"
#include "tools/c64/layout.h"

static void draw_sprite(const Image *art, const Overlay *overlay, OverlaySprite sprite, uint8_t *bytes)
{
    for (int at = 0; at < SPRITE_LINES * SPRITE_PIXELS; at++) {
        int place = (sprite.y + at / SPRITE_PIXELS) * C64_WIDTH + sprite.x + at % SPRITE_PIXELS;
        bool is_drawn =
            art->indices[place] == sprite.colour && overlay->beneath->indices[place] != sprite.colour;
        bytes[at / 8] |= (uint8_t)(is_drawn << (7 - at % 8));
    }
}

static GBytes *buffer_of(const Image *art, const Overlay *overlay, OverlayLayout layout)
{
    uint8_t *bytes = g_malloc0((size_t)layout.size);
    for (int number = 0; number < overlay->count; number++) {
        OverlaySprite sprite = overlay->sprites[number];
        draw_sprite(art, overlay, sprite, bytes + number * SPRITE_BYTES);
        bytes[layout.places + 2 * number] = (uint8_t)(SPRITE_LEFT_X + sprite.x);
        bytes[layout.places + 2 * number + 1] = (uint8_t)(SPRITE_TOP_Y + sprite.y);
        bytes[layout.high_x] |= (uint8_t)((SPRITE_LEFT_X + sprite.x) >> 8 << number);
        bytes[layout.colours + number] = (uint8_t)sprite.colour;
    }
    return g_bytes_new_take(bytes, (size_t)layout.size);
}

Asset *overlay_encode(const Host *host, const Settings *settings, const Picture *picture,
                      const Overlay *overlay, GError **error)
{
    Picture beneath = *picture;
    beneath.indexed = overlay->beneath;
    beneath.native = NULL;
    g_autoptr(Asset) asset = still_encode(host, settings, &beneath, overlay->fit, error);
    if (!asset)
        return NULL;
    host_note(host, "what the bitmap cannot show is in %d %s", overlay->count,
              overlay->count == 1 ? "sprite" : "sprites");
    g_autoptr(GBytes) buffer =
        buffer_of(picture->indexed, overlay, overlay_layout_write(overlay->count, asset));
    return asset_add_raw(asset, "overlay", buffer, error) ? g_steal_pointer(&asset) : NULL;
}
