#include "lib/search/matches.h"

#include "lib/vector.h"

#include <glib.h>

enum {
    REACH = 16, // bytes compared on each side of an anchor
    LONGEST_RUN_CROSSED = 24,
    LONE_BYTE_REACH = 8, // for a packer that has matches of one byte
    SOURCES_TRIED = 48,
    LATER_PLACES_TRIED = 12,
    BITS_PER_BYTE = 8, // what a matched byte is reckoned to save
    BITS_PER_BYTE_PAST_GAP = 5,
    BENEFIT_OF_DOUBT = 6, // bits by which a source may seem to lose and still be offered
    LEAST_GAIN = 6        // in the units of Parse.price
};

// How two places agree: bit REACH of `equal` stands for the places themselves.
typedef struct {
    uint32_t equal;
    int before, after; // equal bytes in a row; `after` includes the places themselves
} Likeness;

static inline Likeness compare(const uint8_t *data, int a, int b)
{
    uint32_t equal = bytes_equal(data + a - REACH, data + b - REACH);
    return (Likeness){equal, 31 - highest_bit(~(equal << REACH)), lowest_bit(~(equal >> REACH))};
}

// Anchors are the pairs that are looked up. Runs are not indexed, so a stretch that starts or ends
// inside one reaches out to that run's edge.
static inline int first_anchor(const Parse *parse, int start)
{
    int anchor = MAX(start - 1, 0);
    int limit = MAX(anchor - LONGEST_RUN_CROSSED, 0);
    while (anchor > limit && parse->data[anchor] == parse->data[anchor + 1])
        anchor--;
    return anchor;
}

static inline int last_anchor(const Parse *parse, int end)
{
    int anchor = MIN(end - 1, parse->size - 2);
    int limit = MIN(anchor + LONGEST_RUN_CROSSED, parse->size - 2);
    while (anchor < limit && parse->data[anchor] == parse->data[anchor + 1])
        anchor++;
    return anchor;
}

// The best offsets so far: for a match that starts at the anchor, and for one that runs through it.
// Each has its merit in the upper half and its complement in the lower, so that the nearer one wins a tie.
typedef struct {
    int starting, passing;
} BestOffsets;

static inline void consider_offset(BestOffsets *best, const Parse *parse, int anchor, int offset)
{
    Likeness like = compare(parse->data, anchor, anchor - offset);
    // Equal bytes just past a gap can be had cheaply with a repeat.
    int past_gap = count_bits((uint32_t)((uint64_t)like.equal >> (REACH + like.after)) & 0x1e);
    int merit = like.after < 2
                    ? -1000
                    : BITS_PER_BYTE * like.after + BENEFIT_OF_DOUBT - parse_offset_bits(parse, offset);
    int key = merit * 0x10000 + (UINT16_MAX - offset);
    best->starting = MAX(best->starting, key);
    best->passing =
        MAX(best->passing, key + (BITS_PER_BYTE * like.before + BITS_PER_BYTE_PAST_GAP * past_gap) * 0x10000);
}

int KERNEL(find_sources)(const Parse *parse, int start, int end, uint16_t offsets[MAX_SOURCES])
{
    int reach = parse->model->max_offset;
    const uint8_t *data = parse->data;
    int count = 0;
    int last = last_anchor(parse, end);
    for (int anchor = first_anchor(parse, start); anchor <= last; anchor++) {
        if (pair_is_inside_run(data + anchor))
            continue;
        BestOffsets best = {0};

        // An edit on trial is not in the index yet, so look at the bytes just behind directly.
        uint32_t near = bytes_holding(data + anchor - 33, data[anchor]) &
                        bytes_holding(data + anchor - 32, data[anchor + 1]);
        consider_offset(&best, parse, anchor, 33 - highest_bit(near | 1));

        const PairBucket *bucket = &parse->pairs->buckets[pair_bucket_number(data + anchor)];
        int rank = pair_bucket_rank(bucket, anchor);
        int first = MAX(rank - SOURCES_TRIED, 0);
        for (int entry = rank - 1; entry >= first && anchor - bucket->places[entry] <= reach; entry--)
            consider_offset(&best, parse, anchor, anchor - bucket->places[entry]);

        offsets[count] = (uint16_t)~best.passing;
        count += best.passing > 0;
        offsets[count] = (uint16_t)~best.starting;
        count += (best.starting > 0) & ((uint16_t)best.starting != (uint16_t)best.passing);
        if (parse->model->min_match == 1 && anchor >= start) {
            uint32_t same = bytes_holding(data + anchor - 32, data[anchor]) >> (32 - LONE_BYTE_REACH);
            offsets[count] = (uint16_t)(LONE_BYTE_REACH - highest_bit(same | 1));
            count += same != 0;
        }
        if (count > MAX_SOURCES - SOURCES_PER_BYTE - 1)
            break;
    }
    return count;
}

static inline bool is_listed(const Spot *spots, int count, const Spot *spot)
{
    for (int other = 0; other < count; other++)
        if (spots[other].offset == spot->offset && spots[other].end > spot->start)
            return true;
    return false;
}

int KERNEL(find_later_copies)(const Parse *parse, int start, int end, Spot *spots, int room)
{
    const uint8_t *data = parse->data;
    const CostModel *model = parse->model;
    int count = 0;
    int last = last_anchor(parse, end);
    for (int anchor = first_anchor(parse, start); anchor <= last; anchor++) {
        if (pair_is_inside_run(data + anchor))
            continue;
        const PairBucket *bucket = &parse->pairs->buckets[pair_bucket_number(data + anchor)];
        int rank = pair_bucket_rank(bucket, end);
        for (int entry = rank; entry < MIN(rank + LATER_PLACES_TRIED, bucket->count); entry++) {
            int place = bucket->places[entry];
            int offset = place - anchor;
            if (offset <= 0)
                continue;
            if (offset > model->max_offset)
                break;
            Likeness like = compare(data, anchor, place);
            int length = like.before + like.after;
            int paid = bytes_sum(parse->price + place - REACH, REACH - like.before, REACH + like.after);
            int gain = paid - PRICE_PER_BIT *
                                  parse_token_bits(parse, TOKEN_MATCH, offset, MAX(length, model->min_match));
            if ((gain < LEAST_GAIN) | (length < model->min_match) | (anchor + like.after <= start) |
                (anchor - like.before >= end))
                continue;
            Spot spot = {.start = MAX(place - like.before, 0),
                         .end = MIN(place + like.after, parse->size),
                         .offset = offset,
                         .expected = -gain * 3 / 4 / PRICE_PER_BIT};
            if (count < room && !is_listed(spots, count, &spot))
                spots[count++] = spot;
        }
    }
    return count;
}
