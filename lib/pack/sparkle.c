#include "lib/pack/sparkle.h"

// Where the blocks will end depends on all that comes before on the disk, so the search cannot count on it.
// It is kept to offsets that are likely to stay inside a block, and pays for the risk that they do not.
enum {
    SEARCH_REACH = 384,
    BYTES_PER_RISK_BIT = 64 // of offset
};

// A match after a match costs a bit more. Here every match pays it, and literals get it back.
static int sparkle_offset_bits(int offset)
{
    return (offset <= SPARKLE_SHORT_REACH  ? 9
            : offset <= SPARKLE_NEAR_REACH ? 17
                                           : 25) +
           (offset - 1) / BYTES_PER_RISK_BIT;
}

static const CostModel sparkle_cost_model = {
    .backwards = true,
    .literal_bits = 8,
    .literal_run = {.base = 1, .steps = {{2, 4}, {SPARKLE_LONG_LITERALS, 8}}},
    .min_match = 2,
    .max_offset = SEARCH_REACH,
    .offset_bits = sparkle_offset_bits,
    .match_length = {.steps = {{SPARKLE_LONGEST_SHORT_MATCH, 8}, {SPARKLE_LONG_MATCH - 1, 8}}},
    .first_step_reach = SPARKLE_SHORT_REACH,
};

static int sparkle_predict(GBytes *plain)
{
    SparkleFile file = {g_bytes_get_data(plain, NULL), (int)g_bytes_get_size(plain)};
    return sparkle_predict_bundle(&file, 1);
}

const Packer sparkle_packer = {"sparkle",           "bin",          pack_nothing, unpack_nothing,
                               &sparkle_cost_model, sparkle_predict};
