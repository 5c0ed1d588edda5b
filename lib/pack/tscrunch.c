// What TSCrunch 1.3's tokens cost; each is a whole number of bytes. The user's build runs it, so the data
// stays raw here.
#include "lib/pack/packer.h"

enum {
    PAIR_REACH = 94, // of the one-byte token that copies two bytes
    NEAR_REACH = 255,
    FAR_REACH = 32767,
    LONGEST_LITERALS = 31,
    LONGEST_NEAR_MATCH = 32
};

static int tscrunch_offset_bits(int offset)
{
    return offset <= PAIR_REACH ? 8 : offset <= NEAR_REACH ? 16 : 24;
}

// Its token for a run of equal bytes is left out: a literal and a match cost about as much.
static const CostModel tscrunch_cost_model = {
    .literal_bits = 8,
    .literal_run = {.base = 8, .steps = {{LONGEST_LITERALS + 1, 8}, {2 * LONGEST_LITERALS + 1, 8}}},
    .min_match = 2,
    .max_offset = FAR_REACH,
    .offset_bits = tscrunch_offset_bits,
    .match_length = {.steps = {{2, 8}, {LONGEST_NEAR_MATCH, 8}}},
    .first_step_reach = PAIR_REACH,
};

const Packer tscrunch_packer = {
    "tscrunch", "bin", pack_nothing, unpack_nothing, &tscrunch_cost_model, .is_only_aimed_at = true};
