// After Christian Bauer's VIC-II article (vic-ii.txt, 1996), section 3.14.3. Every line but the first is a
// bad line that begins three cycles late. In those the VIC-II reads $FF for screen RAM, and for colour RAM
// the low nibble of the opcode that the processor is stopped at.
#include "tools/c64/model/fli.h"

#include "tools/c64/fli.h"
#include "tools/c64/model/vic.h"

enum {
    LATE_CYCLES = 3,
    LDY_IMMEDIATE = 0xa0
};

Image *fli_show(const Asset *asset, GError **error)
{
    const FliBitmap *memory = fli_of(asset, error);
    g_autoptr(Image) view = memory ? c64_picture_new(C64_WIDTH, C64_HEIGHT, asset->palette, error) : NULL;
    if (!view)
        return NULL;
    for (int line = 0; line < C64_HEIGHT; line++) {
        for (int column = 0, vc = line / 8 * C64_SCREEN_COLUMNS; column < C64_SCREEN_COLUMNS;
             column++, vc++) {
            bool is_late = line > 0 && column < LATE_CYCLES;
            vic_shift_out_multicolour(memory->bitmap[vc << 3 | line % 8],
                                      is_late ? 0xff : memory->screens[line % 8][vc],
                                      is_late ? LDY_IMMEDIATE : memory->colour[vc], memory->backgrounds[line],
                                      view->indices + line * C64_WIDTH + 8 * column);
        }
    }
    return image_apply_palette(view, error) ? g_steal_pointer(&view) : NULL;
}
