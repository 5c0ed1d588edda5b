// The foreground, which the V9958 scrolls. Licence: 0BSD.
#pragma once

#include "msx.h"

// These three need interrupts disabled. A camera is the map's x at the screen's left edge.
void scenery_load(void);
void scenery_draw(uint16_t camera);   // all of it, with the display off
void scenery_scroll(uint16_t camera); // by up to 8 pixels, in the vertical blank

uint16_t scenery_camera(uint16_t frame);
bool scenery_is_solid(uint16_t x, uint8_t y);
