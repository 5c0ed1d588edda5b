#include "tools/c64/kind.h"

// By a constant that no later kind in the list has.
Kind asset_kind(const Asset *asset)
{
    static const struct {
        const char *constant;
        Kind kind;
    } marks[] = {{"sections", KIND_STREAM},
                 {"steps_offset", KIND_ANIMATION},
                 {"second_bitmap_offset", KIND_INTERLACE},
                 {"backgrounds_offset", KIND_FLI},
                 {"characters", KIND_CHARACTERS},
                 {"sprites", KIND_SPRITES}};
    for (size_t at = 0; at < G_N_ELEMENTS(marks); at++)
        if (asset_find_constant(asset, marks[at].constant))
            return marks[at].kind;
    return KIND_STILL;
}
