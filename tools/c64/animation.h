// An animation as an asset. docs/c64-formats.md gives the steps' bytes.
#pragma once

#include "tools/c64/characters.h"
#include "tools/c64/layout.h"

enum {
    MAX_ANIMATION_BYTES = 50 * 1024, // from $0400 up to a screen at $CC00
    LONGEST_SKIP = 127,
    LONGEST_RUN = 32
};

// The top three bits of a command that draws a run. Any lower byte is a skip.
typedef enum {
    RUN_NEW = 0x80,   // the cells that come next in the pool
    RUN_FIRST = 0xa0, // those that the first frame has there
    RUN_OLD = 0xc0    // those from a place in the pool, which follows
} RunKind;

// The buffer is a picture's, whose planes go on after its one screen with the cells that later frames bring:
// that is the pool. The steps follow, which say what each frame draws where.
typedef struct {
    bool is_of_characters;
    StillLayout bitmap;
    CharacterLayout characters;
    int cells; // in the pool
    int frames;
    int steps; // offset
    bool is_for_ntsc;
} AnimationLayout;

void animation_layout_write(const AnimationLayout *layout, Asset *asset);

// Refuses a layout that does not fit the asset's buffer.
bool animation_layout_read(const Asset *asset, AnimationLayout *layout, GError **error);

// The offsets of the pool's planes. A mode without a bitmap or colour RAM has C64_ABSENT for that.
C64Layout animation_planes(const AnimationLayout *layout);
