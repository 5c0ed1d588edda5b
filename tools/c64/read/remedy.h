// The cheap explanations for art that the VIC-II cannot show as it stands.
#pragma once

#include "lib/image.h"

// Looks for a --crop, or --scale wide, that makes the picture legal in one of the modes, and says so; or
// returns NULL.
char *remedy_find(const Image *picture, bool allows_multicolour, bool allows_hires);
