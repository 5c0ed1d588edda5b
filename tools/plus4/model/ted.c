#include "tools/plus4/model/ted.h"

#include "tools/plus4/palette.h"

static void show_cell(const Ted *ted, const uint8_t *memory, int cell, uint8_t *pixels)
{
    const uint8_t *matrix = memory + (ted->matrix & 0xf8) * 256;
    const uint8_t *glyph = memory + (ted->charset & 0xf8) * 256 + 8 * matrix[TED_CODES_OFFSET + cell];
    // In multicolour mode, bit 3 of the attribute is no part of the hue: it makes this cell multicolour.
    bool in_pairs = ted->control & TED_MULTICOLOUR_MODE && matrix[cell] & TED_MULTICOLOUR_BIT;
    uint8_t own = ted_colour_shown(in_pairs ? matrix[cell] & ~TED_MULTICOLOUR_BIT : matrix[cell]);
    uint8_t colours[] = {ted_colour_shown(ted->colours[0]),
                         in_pairs ? ted_colour_shown(ted->colours[1]) : own,
                         ted_colour_shown(ted->colours[2]), own};
    for (int line = 0; line < 8; line++, pixels += TED_WIDTH) {
        int bits = glyph[line];
        for (int x = 0; x < 8; x++)
            pixels[x] = colours[in_pairs ? bits >> (6 - (x & 6)) & 3 : bits >> (7 - x) & 1];
    }
}

void ted_show(const Ted *ted, const uint8_t *memory, Rect cells, uint8_t *screen)
{
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++)
            show_cell(ted, memory, TED_WIDTH / 8 * row + column, screen + 8 * (TED_WIDTH * row + column));
}
