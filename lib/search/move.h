// What a tool gets when the optimiser asks it for a move.
#pragma once

#include "lib/random.h"
#include "lib/search/draft.h"
#include "lib/search/parse.h"

enum {
    RESPELL_LENGTH = 8
};

typedef struct Move Move;

// Rewrites some of the RESPELL_LENGTH bytes at `start` so that they match other bytes.
// A nibble may become any other that has the same number in `meanings`. A kernel.
typedef void RespellFunction(const Move *move, int start, const uint8_t meanings[16]);
RespellFunction respell_portable, respell_avx2;

// A site is whatever moves work on, such as a cell. No two sites share a bit of the buffer.
struct Move {
    int site;                 // where to make the move
    int first_site, end_site; // those that it may change; it may read them all
    const Parse *parse;       // as it was before the move
    Random *random;
    Draft *draft;
    RespellFunction *respell;
};

// Writes one random move to the draft, or nothing.
typedef void MoveFunction(const void *context, const Move *move);

static inline void move_respell(const Move *move, int start, const uint8_t meanings[16])
{
    move->respell(move, start, meanings);
}

// How far back to copy from, so that the byte at `place` joins a match on one side of it: -1 or 1. It may be
// 0.
static inline int move_distance_along_match(const Move *move, int place, int side)
{
    const Parse *parse = move->parse;
    int beside = place + side < 0 || place + side >= parse->size ? place : place + side;
    switch (random_below(move->random, 4)) {
    case 0:
        return parse->readers[beside].first == NO_READER ? side : beside - parse->readers[beside].first;
    case 1:
        return parse->tokens[side < 0 ? parse->tokens[place].start - 1 : parse->tokens[place].end].offset;
    default:
        return parse->tokens[beside].offset;
    }
}
