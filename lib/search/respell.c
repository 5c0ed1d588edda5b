// Choosing among bytes that mean the same, so that they match other bytes.
#include "lib/kernel.h"
#include "lib/search/move.h"
#include "lib/vector.h"

#include <glib.h>

// In a mask, the bytes to respell have CONTEXT bytes on each side, into which a match may run on unchanged.
enum {
    CONTEXT = 8,
    OWN_BITS = ((1 << RESPELL_LENGTH) - 1) << CONTEXT,
    NEARBY_BITS = OWN_BITS | OWN_BITS << 3 | OWN_BITS >> 3,
    LONGEST_RANGE = 4096,
    PAIR_RANGE = 128, // beyond this, a partner needs three bytes in a row
    NOISE_BITS = 14,
    MARGIN = 64,
    MAX_PARTNERS = 64
};

// A place whose bytes could be copied, or could become a copy.
typedef struct {
    int place;
    int bits; // what its offset costs, with some noise so that the runners-up get their turn
    uint32_t equal;
} Candidate;

typedef struct {
    const Move *move;
    int start;
    uint8_t own[32];      // the meanings from CONTEXT bytes before `start`
    const uint8_t *meant; // the meanings from `first` on, with a margin on each side
    int first;
    Candidate partners[MAX_PARTNERS + 32];
    int count;
} Respelling;

// Which of the 32 places from `base` could match two bytes in a row, or three.
static inline uint32_t scan(const Respelling *search, int base, bool needs_three)
{
    const uint8_t *data = search->move->parse->data;
    uint32_t two_back = 0;
    uint32_t previous = bytes_holding(data + base - 1, data[search->start - 1]);
    uint32_t found = 0;
    for (int at = 0; at <= RESPELL_LENGTH; at++) {
        uint32_t equal = at < RESPELL_LENGTH ? bytes_holding(search->meant + (base - search->first) + at,
                                                             search->own[CONTEXT + at])
                                             : bytes_holding(data + base + at, data[search->start + at]);
        found |= equal & previous & (needs_three ? two_back : UINT32_MAX);
        two_back = previous;
        previous = equal;
    }
    return found;
}

static inline void add_partner(Respelling *search, int place)
{
    const Parse *parse = search->move->parse;
    uint32_t by_meaning = bytes_equal(search->own, search->meant + (place - search->first) - CONTEXT);
    uint32_t by_value = bytes_equal(parse->data + search->start - CONTEXT, parse->data + place - CONTEXT);
    int bits =
        parse_offset_bits(parse, ABS(search->start - place)) + random_below(search->move->random, NOISE_BITS);
    search->partners[search->count++] =
        (Candidate){place, bits, ((by_meaning & OWN_BITS) | by_value) & NEARBY_BITS};
}

static inline uint32_t runs_of(uint32_t equal)
{
    return equal & (equal << 1 | equal >> 1);
}

// Copies the best partner's bytes to the places that are still open, and returns those that it filled.
static uint32_t copy_best_partner(const Respelling *search, uint32_t open)
{
    const Candidate *best = NULL;
    int best_saving = -20;
    for (const Candidate *partner = search->partners; partner < search->partners + search->count; partner++) {
        uint32_t in_runs = runs_of(partner->equal & open);
        // In rough bits: each byte saves a literal, and each run needs a token.
        int saving = 7 * count_bits(in_runs) + count_bits(in_runs & OWN_BITS) -
                     9 * count_bits(in_runs & ~(in_runs << 1)) - partner->bits;
        if (saving > best_saving && in_runs & OWN_BITS) {
            best_saving = saving;
            best = partner;
        }
    }
    // A lone byte would seldom gain as much as the match that it may be part of now.
    uint32_t filled = best ? runs_of(best->equal & open) & OWN_BITS : 0;
    Draft *draft = search->move->draft;
    for (uint32_t left = filled; left; left &= left - 1) {
        int at = lowest_bit(left) - CONTEXT;
        // A partner that overlaps the stretch has changed by now, but never in meaning.
        draft_write(draft, search->start + at, draft->data[best->place + at]);
    }
    return filled;
}

void KERNEL(respell)(const Move *move, int start, const uint8_t meanings[16])
{
    const Parse *parse = move->parse;
    bool looks_ahead = random_below(move->random, 100) < 45;
    int range = LONGEST_RANGE >> random_below(move->random, 5);
    range = MIN(range, parse->model->max_offset);
    int first = looks_ahead ? start + RESPELL_LENGTH : MAX(start - range, 0);
    int end = looks_ahead ? MIN(start + range, parse->size - RESPELL_LENGTH) : start;

    uint8_t meant[LONGEST_RANGE + 3 * MARGIN];
    for (int at = -MARGIN; at < end - first + MARGIN; at += 32)
        bytes_translate(meant + MARGIN + at, parse->data + first + at, meanings);
    Respelling search = {move, start, .meant = meant + MARGIN, .first = first};
    bytes_translate(search.own, parse->data + start - CONTEXT, meanings);
    for (int done = 0; done < end - first && search.count < MAX_PARTNERS; done += 32) {
        int base = looks_ahead ? first + done : end - 32 - done;
        for (uint32_t found = scan(&search, base, done >= PAIR_RANGE); found; found &= found - 1)
            if (base + lowest_bit(found) >= first && base + lowest_bit(found) < end)
                add_partner(&search, base + lowest_bit(found));
    }

    uint32_t open = NEARBY_BITS;
    for (int picks = random_below(move->random, 100) < 30 ? 1 : 3; picks; picks--)
        open &= ~copy_best_partner(&search, open);
}
