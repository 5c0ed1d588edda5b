// Keeping the colours of flat art apart in a small palette.
#pragma once

#include "lib/reduce/fit/canvas.h"

#define flat_recolour KERNEL(flat_recolour)

// Replaces each of the art's main colours with an entry, the same all over the picture.
void flat_recolour(Canvas *canvas);
