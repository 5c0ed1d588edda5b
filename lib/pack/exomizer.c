// What Exomizer 3 makes of a picture. The user's build runs it, so the data stays raw here.
//
// It fits its codes for lengths and offsets to each file, so these costs are averages.
#include "lib/pack/packer.h"

// With the bit that announces a match, and the shortest length.
static int exomizer_offset_bits(int offset)
{
    return 4 + highest_bit((uint32_t)(offset - 1) | 1);
}

#define EXOMIZER_COSTS                                                                                       \
    .literal_bits = 9, .min_match = 1, .max_offset = UINT16_MAX, .offset_bits = exomizer_offset_bits,        \
    .match_length = {.doubling = 2}

static const CostModel backwards_model = {.backwards = true, EXOMIZER_COSTS};
static const CostModel forwards_model = {EXOMIZER_COSTS};

const Packer exomizer_packer = {
    "exomizer", "bin", pack_nothing, unpack_nothing, &backwards_model, .is_only_aimed_at = true};
const Packer exomizer_forward_packer = {"exomizer-forward", "bin",           pack_nothing,
                                        unpack_nothing,     &forwards_model, .is_only_aimed_at = true};
