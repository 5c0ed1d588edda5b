// What the user is told about matching the art's colours.
#pragma once

#include "tools/c64/fit/palette_match.h"
#include "tools/c64/read/picture.h"

// The commonest colours that look the same as a commoner one, a bit each.
uint64_t find_twin_colours(const Art *art);

// For more than 16 colours, or for twins. These two are always false.
bool refuse_colour_count(const Host *host, const Picture *picture, GError **error);
bool refuse_strays(const Host *host, const Picture *picture, const PaletteMatch *match, GError **error);

// `other` is as palette_identify gives it.
void describe_match(const Host *host, const PaletteMatch *match, const PaletteMatch *other);
