#include "tools/c64/encode/set_order.h"

#include <string.h>

enum {
    RECENT_GLYPHS = 16, // that lie within ZX0's cheapest offsets
    LONGEST_SLIDE = 4
};

// Roughly the bytes of `glyph` that could be copied from `other`: its longest run of equal ones at any shift,
// and a little for each of the rest.
static int likeness(Glyph glyph, Glyph other)
{
    int best = 0;
    for (int shift = -6; shift <= 6; shift++) {
        int score = 0;
        for (int line = MAX(shift, 0), run = 0; line < MIN(GLYPH_BYTES + shift, GLYPH_BYTES); line++) {
            run = (uint8_t)(glyph >> 8 * line) == (uint8_t)(other >> 8 * (line - shift)) ? run + 1 : 0;
            score += run > 1 ? 3 : run;
        }
        best = MAX(best, score);
    }
    return best;
}

static void swap_glyphs(uint8_t *set, int a, int b)
{
    Glyph glyph = glyph_read(set + GLYPH_BYTES * a);
    glyph_write(set + GLYPH_BYTES * a, glyph_read(set + GLYPH_BYTES * b));
    glyph_write(set + GLYPH_BYTES * b, glyph);
}

// Each place takes the character that is most like those just before it.
int set_order_start(const CostModel *model, uint8_t *set, int count, const CodeSet *fixed)
{
    int pull[MAX_CHARACTERS] = {0};
    for (int place = 1; place < count; place++) {
        int best = place;
        for (int other = place; other < count; other++) {
            int like =
                likeness(glyph_read(set + GLYPH_BYTES * other), glyph_read(set + GLYPH_BYTES * (place - 1)));
            pull[other] = MAX(pull[other] - 1, RECENT_GLYPHS * like);
            best = !fixed->has[place] && !fixed->has[other] && pull[other] > pull[best] ? other : best;
        }
        swap_glyphs(set, place, best);
        pull[best] = pull[place];
    }
    return estimate_bits(model, set, GLYPH_BYTES * count);
}

// A character that shares a pair of bytes with those around `place`, or else any.
static int random_partner(const Move *move, int place)
{
    const Parse *parse = move->parse;
    int near = GLYPH_BYTES * (place - 1) + random_below(move->random, 3 * GLYPH_BYTES);
    const PairBucket *bucket =
        &parse->pairs->buckets[pair_bucket_number(parse->data + CLAMP(near, 0, parse->size - 1))];
    if (bucket->count < 2 || random_one_in(move->random, 4))
        return random_below(move->random, move->end_site);
    return bucket->places[random_below(move->random, bucket->count)] / GLYPH_BYTES;
}

static void draft_swap(Draft *draft, int a, int b)
{
    for (int line = 0; line < GLYPH_BYTES; line++) {
        uint8_t byte = draft->data[GLYPH_BYTES * a + line];
        draft_write(draft, GLYPH_BYTES * a + line, draft->data[GLYPH_BYTES * b + line]);
        draft_write(draft, GLYPH_BYTES * b + line, byte);
    }
}

// Swaps two characters, or two short runs of them.
static void swap_run(const void *context, const Move *move)
{
    const CodeSet *fixed = context;
    int a = move->site;
    int b = random_one_in(move->random, 4)
                ? a + random_below(move->random, 2 * LONGEST_SLIDE + 1) - LONGEST_SLIDE
                : random_partner(move, a);
    int length = random_one_in(move->random, 4) ? 2 + random_below(move->random, LONGEST_SLIDE - 1) : 1;
    for (; length && MIN(a, b) >= 0 && MAX(a, b) < move->end_site && !fixed->has[a] && !fixed->has[b];
         length--)
        draft_swap(move->draft, a++, b++);
}

int set_order_anneal(const CostModel *model, const Schedule *schedule, uint8_t *set, int count,
                     const CodeSet *fixed)
{
    return anneal(&(SearchSpace){model, GLYPH_BYTES * count, count, swap_run, fixed, 1}, schedule, set);
}
