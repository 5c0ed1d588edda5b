// The Sparkle 3.4 loader, whose packer runs when the disk is built. So the data stays raw here.
//
// It codes from the highest address down, in blocks that can arrive in any order. So a match can, as a rule,
// reach only data in its own block.
#pragma once

#include "lib/pack/packer.h"

enum {
    SPARKLE_SHORT_REACH = 64,
    SPARKLE_NEAR_REACH = 256,
    SPARKLE_LONGEST_SHORT_MATCH = 4,
    SPARKLE_LONG_MATCH = 32,
    SPARKLE_LONG_LITERALS = 17,
    SPARKLE_START = 0x160, // the loader's own memory
    SPARKLE_END = 0x400
};

typedef struct {
    const uint8_t *bytes;
    int size;
    int io_start, io_end; // those of them that go to the RAM under I/O
} SparkleFile;

// As Packer.predict, for the files of one bundle, from the lowest address up. Sparkle makes one file of those
// that touch.
int sparkle_predict_bundle(const SparkleFile *files, int count);
