// The playback model: what the VIC-II shows in its two bitmap modes. It shares no logic with the encoder.
#pragma once

#include "formats/c64_bitmap.h"
#include "lib/image.h"
#include "tools/c64/stream_plan.h"

// An indexed picture, one pixel for each hires pixel, whose indices are the VIC-II's colours.
Image *vic_show(const C64Bitmap *memory, const Colour palette[16], GError **error);

// With MCM set, the sequencer shifts a byte out from the top, two bits for every two pixels.
static inline void vic_shift_out_multicolour(uint8_t graphics, uint8_t screen, uint8_t colour_ram,
                                             uint8_t d021, uint8_t *out)
{
    const uint8_t sources[4] = {d021, screen >> 4, screen, colour_ram};
    for (int pixel = 0; pixel < 8; pixel += 2, graphics = (uint8_t)(graphics << 2))
        out[pixel] = out[pixel + 1] = sources[graphics >> 6] & 15;
}

// The registers that decide a line's colours. The sprites are the four in the side borders.
typedef struct {
    bool mcm, are_sprites_multicolour;
    uint8_t background, sprites_01, sprites_11, sprites[BORDER_SPRITES];
    bool is_blacked_out; // by ECM, which no bitmap mode has
} VicColours;

// Draws one of a sprite's bytes over eight pixels.
void vic_shift_out_sprite(uint8_t data, const VicColours *colours, int sprite, uint8_t *out);

// What the VIC-II has fetched for a line: a byte of each for every cell, and three for every sprite.
typedef struct {
    const uint8_t *bitmap, *screen, *colours, *sprites;
    uint8_t cell_before; // the screen byte that was fetched last
} VicLine;

// Draws a line with both borders open, from pixel `from` of the VIEW_WIDTH on.
void vic_draw_view_line(const VicLine *line, const VicColours *colours, int from, uint8_t *out);

void vic_draw_side_borders(bool left, bool right, int colour, uint8_t *out);

// The first pixel of that view to show a write in a cycle of the line, measured in VICE 3.9.
static inline int vic_colour_change_x(int cycle)
{
    return CLAMP(8 * cycle - 87, 0, VIEW_WIDTH);
}

static inline int vic_mode_change_x(int cycle)
{
    return CLAMP(8 * cycle - 84, 0, VIEW_WIDTH);
}
