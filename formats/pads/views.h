// What SpritePad and CharPad have in common: a project has several views, which are drawn from the VIC-II's
// bytes.
#pragma once

#include "formats/c64_bitmap.h"
#include "lib/layer_choice.h"

// Views are named as layers are, but only one can be read, and the first is the default. Returns its number,
// or -1.
int view_choose(const LayerChoice *layers, const char *const *names, int count, GError **error);

// The bit pair that colours pixel x of a line of bytes. A hires bit counts as 00 or 11.
static inline int bit_pair_at(const uint8_t *line, int x, bool is_multicolour)
{
    return is_multicolour ? line[x / 8] >> (6 - x % 8 / 2 * 2) & 3 : (line[x / 8] >> (7 - x % 8) & 1) * 3;
}
