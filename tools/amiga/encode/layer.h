// The art as sprites hold it: a two-bit code for each pixel, and each line's three colours.
#pragma once

#include "tools/amiga/fit/ink_picture.h"

// Sixteen pixels: SPRxDATA, the codes' low bits, in the upper half, and SPRxDATB in the lower.
typedef uint32_t Words;

#define DATA_BITS 0xffff0000U
#define DATB_BITS 0x0000ffffU

typedef struct {
    int width, height;
    uint8_t *codes;    // 0 is clear
    Ink (*colours)[4]; // by line and code. A code that a line lacks keeps the colour of its neighbour's
} SpriteLayer;

// The picture must have at most three colours a line. Only so many codes are `changing` their colour, if that
// can be done.
SpriteLayer *layer_new(const InkPicture *picture, int changing, GError **error);
void layer_free(SpriteLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SpriteLayer, layer_free)

// The pixels from x on. Past the right edge the layer is clear, or if it `wraps` begins again.
Words layer_words(const SpriteLayer *layer, int x, int y, bool wraps);

// Bit `code` is set for each colour that differs from the line above.
unsigned layer_colour_changes(const SpriteLayer *layer, int y);
unsigned layer_all_colour_changes(const SpriteLayer *layer);
