// Giving each pixel an ink by itself, so that equal places stay equal.
#pragma once

#include "lib/reduce/fit/canvas.h"

#define show_nearest KERNEL(show_nearest)
#define show_ordered KERNEL(show_ordered)

void show_nearest(Canvas *canvas);

// Each pixel takes one of the two inks whose mixture comes nearest, by its place in an 8x8 pattern.
void show_ordered(Canvas *canvas);
