// The range coder of the pixel packers, and the frame around their streams. docs/c64-formats.md gives the
// bits.
//
// It runs either way, so that each model is written once: every call is given what a writer would write, and
// returns that, or else what it read.
#pragma once

#include "lib/pack/packer.h"
#include "lib/pack/pixel/pixel.h"

enum {
    RANGE_HALF = 128
};

typedef struct {
    GByteArray *written; // NULL in a reader
    GBytes *packed;      // NULL in a writer
    size_t position;     // in bits
    int range;           // the largest value that is still possible; RANGE_HALF or more
    int value;           // in a reader
    bool is_damaged;
} Coder;

// Both code the stream's first two bytes. The writer takes a whole buffer of a shape that can be packed.
bool coder_begin_writing(Coder *coder, GBytes *plain, PixelPicture *picture, GError **error);
// The picture gets bytes of its own, all 0 but for the background, which coder_end_reading takes over.
bool coder_begin_reading(Coder *coder, GBytes *packed, size_t limit, PixelPicture *picture, GError **error);

GBytes *coder_end_writing(Coder *coder);
GBytes *coder_end_reading(Coder *coder, PixelPicture *picture, GError **error);

// Plain bits, the highest first. None may come between decisions unless the coder is then started again.
int coder_bits(Coder *coder, int count, int value);

void coder_start(Coder *coder);

// A hit has the values up to `split`, and a miss the rest of the range.
bool coder_decide(Coder *coder, int split, bool is_hit);
