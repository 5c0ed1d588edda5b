// Resizing a photograph or a painting.
#pragma once

#include "lib/image.h"

// As image_resample, but it blends the pixels' light. Each pixel of the result is clear or opaque.
Image *image_resize(const Image *image, Rect area, int width, int height, GError **error);
