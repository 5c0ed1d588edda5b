// Telling pixel art from photographs and paintings.
#pragma once

#include "lib/image.h"

// Whether a picture is made of plain areas and hard edges, and not of gradual tones.
bool image_is_flat(const Image *picture);
