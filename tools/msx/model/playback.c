#include "tools/msx/model/playback.h"

#include "lib/memory.h"

// SCREEN 4: a byte of pattern for each row, and a byte with the colours of its 1 and its 0 bits.
static void draw_character(const uint8_t *character, const uint8_t *pens, uint8_t *pixels, int stride)
{
    for (int row = 0; row < CHARACTER_SIDE; row++, pixels += stride) {
        unsigned colours = character[CHARACTER_SIDE + row];
        const uint8_t pair[] = {pens[colours & 15], pens[colours >> 4]};
        for (int x = 0; x < CHARACTER_SIDE; x++)
            pixels[x] = pair[character[row] >> (7 - x) & 1];
    }
}

LevelPlayback *playback_new(const StoredLevel *stored, const uint8_t *pens, GError **error)
{
    int width = stored->layout.map_columns * CHARACTER_SIDE;
    size_t pixels = (size_t)width * (size_t)stored->layout.map_rows * CHARACTER_SIDE;
    if (!memory_check(pixels, 1, error))
        return NULL;
    g_autoptr(LevelPlayback) playback = g_new0(LevelPlayback, 1);
    playback->stored = *stored;
    for (int colour = 0; colour < PALETTE_ENTRIES; colour++) {
        int shown = colour ? colour : stored->backdrop; // colour 0 is transparent
        playback->pens[colour] = pens ? pens[shown] : (uint8_t)shown;
    }
    playback->foreground = g_new(uint8_t, pixels);
    for (int row = 0; row < stored->layout.map_rows; row++)
        for (int column = 0; column < stored->layout.map_columns; column++)
            draw_character(stored->characters + stored_cell(stored, column, row) * CHARACTER_BYTES,
                           playback->pens, playback->foreground + (row * width + column) * CHARACTER_SIDE,
                           width);
    return player_init(&playback->player, &playback->stored, error) ? g_steal_pointer(&playback) : NULL;
}

void playback_free(LevelPlayback *playback)
{
    g_free(playback->foreground);
    g_free(playback);
}

bool playback_show(LevelPlayback *playback, int frame, GError **error)
{
    const StoredLevel *stored = &playback->stored;
    ParallaxPlayer *player = &playback->player;
    if (!player_frame(player, error))
        return false;
    int width = stored->layout.map_columns * CHARACTER_SIDE;
    const uint8_t *corner =
        playback->foreground + stored_camera(stored, frame, 1) * width + stored_camera(stored, frame, 0);
    for (int line = 0; line < stored->lines; line++) {
        uint8_t *pixels = playback->screen + line * SCREEN_WIDTH;
        int pat = line < stored->split ? player->upper_pat : player->lower_pat;
        memcpy(pixels, corner + line * width, SCREEN_WIDTH);
        player->on_show[pat] |= vdp_draw_sprites(player->vram, pat, line, playback->pens, pixels);
    }
    return true;
}

bool playback_step(LevelPlayback *playback, GError **error)
{
    ParallaxPlayer *player = &playback->player;
    if (playback_show(playback, playback->frame, error) && player_upload(player, error))
        return ++playback->frame < playback->stored.frames || player_finish(player, error);
    g_prefix_error(error, "frame %d: ", playback->frame);
    return false;
}
