// A buffer together with one way to pack it: an LZ parse that can be mended piece by piece.
#pragma once

#include "lib/pack/cost.h"
#include "lib/search/pair_index.h"

enum {
    PARSE_PADDING = 128, // readable bytes before and after `data` and `price`
    PRICE_PER_BIT = 8,
    NO_READER = -1
};

typedef enum {
    TOKEN_LITERALS,
    TOKEN_MATCH,
    TOKEN_REPEAT
} TokenKind;

typedef struct {
    int start, end;
    int bits;
    uint16_t offset; // in literals, the offset that a repeat would use
    uint8_t kind;
} Token;

// The places whose token's offset points at one source byte form a list: that byte's readers.
typedef struct {
    int first; // of this place's readers
    int next, previous;
} ReaderLinks;

// The arrays have one entry for each byte. `copy` defines the parse, and the others follow from it.
typedef struct {
    const CostModel *model;
    int size;
    int bits; // what the whole parse costs
    uint8_t *data;
    uint16_t *copy; // how far back this byte is copied from; 0 for a literal
    Token *tokens;  // the token that holds this byte; entries -1 and `size` are empty literals
    uint8_t *price; // this byte's even share of its token's cost
    ReaderLinks *readers;
    PairIndex *pairs;
    uint8_t offset_class_bits[LAST_SINGLE_OFFSET + (UINT16_MAX + 1) / OFFSET_CLASS_SIZE];
} Parse;

// Starts as one run of literals.
Parse *parse_new(const CostModel *model, const uint8_t *data, int size);
void parse_free(Parse *parse);

// Brings the index up to date after a write to data[place].
void parse_note_byte(Parse *parse, int place);

// Brings the tokens up to date after writes to copy[start] up to copy[end - 1].
// A match that is left too short to be coded becomes literals.
void parse_note_copies(Parse *parse, int start, int end);

// Makes a literal of every byte that no longer equals its source.
void parse_drop_broken_copies(Parse *parse);

static inline unsigned offset_class(int offset)
{
    unsigned single = (unsigned)(offset - 1);
    unsigned grouped = LAST_SINGLE_OFFSET + single / OFFSET_CLASS_SIZE;
    return single < LAST_SINGLE_OFFSET ? single : grouped;
}

static inline int parse_offset_bits(const Parse *parse, int offset)
{
    return parse->offset_class_bits[offset_class(offset)];
}

static inline int parse_token_bits(const Parse *parse, TokenKind kind, int offset, int length)
{
    if (kind == TOKEN_LITERALS)
        return cost_of_literals(parse->model, length);
    if (kind == TOKEN_REPEAT)
        return cost_of_repeat(parse->model, length);
    return parse_offset_bits(parse, offset) + cost_of_match_length(parse->model, offset, length);
}
