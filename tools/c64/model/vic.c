// After Christian Bauer's VIC-II article (vic-ii.txt, 1996), sections 3.7.3.3 and 3.7.3.4. Of a BitmapMode
// only the MCM bit is read, so that a mistake in that table cannot cancel itself.
#include "tools/c64/model/vic.h"

#include <string.h>

// The sequencer shifts a fetched byte out from the top, a bit for each pixel: set bits show the screen
// byte's high nibble, clear bits its low one.
static inline void shift_out_hires(uint8_t graphics, uint8_t screen, uint8_t *out)
{
    for (int pixel = 0; pixel < 8; pixel++, graphics = (uint8_t)(graphics << 1))
        out[pixel] = graphics & 0x80 ? screen >> 4 : screen & 15;
}

static void draw_line(const C64Bitmap *memory, int line, uint8_t *out)
{
    // VC counts cells from VCBASE along each line, and RC counts the lines of a row of cells.
    // The bitmap address is VC * 8 + RC.
    int vcbase = line / 8 * memory->columns;
    int rc = line % 8;
    for (int vc = vcbase; vc < vcbase + memory->columns; vc++, out += 8) {
        uint8_t graphics = memory->bitmap[vc << 3 | rc];
        if (memory->mode->mcm)
            vic_shift_out_multicolour(graphics, memory->screen[vc], memory->colour[vc], memory->background,
                                      out);
        else
            shift_out_hires(graphics, memory->screen[vc], out);
    }
}

void vic_shift_out_sprite(uint8_t data, const VicColours *colours, int sprite, uint8_t *out)
{
    const uint8_t sources[4] = {0, colours->sprites_01, colours->sprites[sprite], colours->sprites_11};
    for (int pixel = 0; data && pixel < 8; pixel++) {
        int pair =
            colours->are_sprites_multicolour ? data >> (6 - (pixel & 6)) & 3 : (data >> (7 - pixel) & 1) * 2;
        out[pixel] = pair ? sources[pair] & 15 : out[pixel];
    }
}

// In an open border the sequencer shifts out zeros, and keeps the last cell's colours.
void vic_draw_view_line(const VicLine *line, const VicColours *colours, int from, uint8_t *out)
{
    uint8_t pixels[VIEW_WIDTH] = {0};
    for (int cell = -LEFT_COLUMNS; !colours->is_blacked_out && cell < VIEW_WIDTH / 8 - LEFT_COLUMNS; cell++) {
        int fetched = CLAMP(cell, 0, BITMAP_COLUMNS - 1);
        uint8_t graphics = cell == fetched ? line->bitmap[cell] : 0;
        uint8_t screen = cell < 0 ? line->cell_before : line->screen[fetched];
        uint8_t *eight = pixels + 8 * (cell + LEFT_COLUMNS);
        if (colours->mcm)
            vic_shift_out_multicolour(graphics, screen, line->colours[fetched], colours->background, eight);
        else
            shift_out_hires(graphics, screen, eight);
    }
    for (int column = 0; column < SPRITE_COLUMNS; column++)
        vic_shift_out_sprite(line->sprites[column], colours, column / 3,
                             pixels + 8 * (column < LEFT_COLUMNS ? column : column + BITMAP_COLUMNS));
    memcpy(out + from, pixels + from, (size_t)(VIEW_WIDTH - from));
}

void vic_draw_side_borders(bool left, bool right, int colour, uint8_t *out)
{
    memset(out, colour, left ? 8 * LEFT_COLUMNS : 0);
    memset(out + 8 * (LEFT_COLUMNS + BITMAP_COLUMNS), colour,
           right ? 8 * (SPRITE_COLUMNS - LEFT_COLUMNS) : 0);
}

Image *vic_show(const C64Bitmap *memory, const Colour palette[16], GError **error)
{
    g_autoptr(Image) view =
        c64_picture_new(8 * (int64_t)memory->columns, 8 * (int64_t)memory->rows, palette, error);
    if (!view)
        return NULL;
    for (int line = 0; line < view->height; line++)
        draw_line(memory, line, view->indices + line * view->width);
    return image_apply_palette(view, error) ? g_steal_pointer(&view) : NULL;
}
