#include "lib/search/parse.h"

#include <glib.h>
#include <string.h>

static uint8_t *padded_bytes_new(int size)
{
    return (uint8_t *)g_malloc0((size_t)size + 2 * (size_t)PARSE_PADDING) + PARSE_PADDING;
}

Parse *parse_new(const CostModel *model, const uint8_t *data, int size)
{
    Parse *parse = g_new0(Parse, 1);
    parse->model = model;
    parse->size = size;
    parse->data = memcpy(padded_bytes_new(size), data, (size_t)size);
    parse->price = padded_bytes_new(size);
    parse->copy = g_new0(uint16_t, size);
    parse->tokens = g_new0(Token, size + 2) + 1;
    parse->tokens[-1] = (Token){.offset = 1};
    parse->tokens[size] = (Token){.start = size, .end = size, .offset = 1};
    parse->readers = g_new(ReaderLinks, size);
    parse->pairs = pair_index_new(size);
    for (int place = 0; place < size; place++) {
        parse->readers[place] = (ReaderLinks){NO_READER, NO_READER, NO_READER};
        pair_index_update(parse->pairs, parse->data, place);
    }
    for (int offset = 1; offset <= model->max_offset;
         offset += offset > LAST_SINGLE_OFFSET ? OFFSET_CLASS_SIZE : 1)
        parse->offset_class_bits[offset_class(offset)] = (uint8_t)model->offset_bits(offset);
    parse_note_copies(parse, 0, size);
    return parse;
}

void parse_free(Parse *parse)
{
    g_free(parse->data - PARSE_PADDING);
    g_free(parse->price - PARSE_PADDING);
    g_free(parse->copy);
    g_free(parse->tokens - 1);
    g_free(parse->readers);
    pair_index_free(parse->pairs);
    g_free(parse);
}

void parse_note_byte(Parse *parse, int place)
{
    for (int pair = MAX(place - 1, 0); pair <= MIN(place + 1, parse->size - 1); pair++)
        pair_index_update(parse->pairs, parse->data, pair);
}

static void move_reader(ReaderLinks *links, int place, int old_offset, int new_offset)
{
    ReaderLinks *own = &links[place];
    if (old_offset && old_offset <= place) {
        if (own->previous == NO_READER)
            links[place - old_offset].first = own->next;
        else
            links[own->previous].next = own->next;
        if (own->next != NO_READER)
            links[own->next].previous = own->previous;
    }
    if (new_offset <= place) {
        own->previous = NO_READER;
        own->next = links[place - new_offset].first;
        links[place - new_offset].first = place;
        if (own->next != NO_READER)
            links[own->next].previous = place;
    }
}

static int end_of_equal_copies(const Parse *parse, int start)
{
    int end = start + 1;
    while (end < parse->size && parse->copy[end] == parse->copy[start])
        end++;
    return end;
}

// Reads the token that begins where `before` ends.
static Token read_token(Parse *parse, const Token *before)
{
    const CostModel *model = parse->model;
    int start = before->end;
    int end = start;
    while (end < parse->size) {
        int offset = parse->copy[end];
        int run_end = end_of_equal_copies(parse, end);
        bool after_literals = end > start || before->kind == TOKEN_LITERALS;
        bool repeats = model->repeat_bits && after_literals && offset == before->offset;
        if (offset && (repeats || run_end - end >= model->min_match)) {
            if (end > start)
                break;
            TokenKind kind = repeats ? TOKEN_REPEAT : TOKEN_MATCH;
            int bits = parse_token_bits(parse, kind, offset, run_end - start);
            return (Token){start, run_end, bits, (uint16_t)offset, (uint8_t)kind};
        }
        for (; end < run_end; end++)
            parse->copy[end] = 0;
    }
    return (Token){start, end, cost_of_literals(model, end - start), before->offset, TOKEN_LITERALS};
}

static void write_token(Parse *parse, const Token *token)
{
    int price = MIN(token->bits * PRICE_PER_BIT / (token->end - token->start), UINT8_MAX);
    for (int place = token->start; place < token->end; place++) {
        Token *old = &parse->tokens[place];
        parse->bits -= old->end == place + 1 ? old->bits : 0;
        if (old->offset != token->offset)
            move_reader(parse->readers, place, old->offset, token->offset);
        *old = *token;
        parse->price[place] = (uint8_t)price;
    }
    parse->bits += token->bits;
}

static bool tokens_equal(const Token *a, const Token *b)
{
    return a->start == b->start && a->end == b->end && a->offset == b->offset && a->kind == b->kind;
}

void parse_note_copies(Parse *parse, int start, int end)
{
    // The token before `start` may grow, or shrink so far that it joins the literals before it.
    int first = parse->tokens[start - 1].start;
    if (parse->tokens[first - 1].kind == TOKEN_LITERALS)
        first = parse->tokens[first - 1].start;

    for (Token token = parse->tokens[first - 1]; token.end < parse->size;) {
        token = read_token(parse, &token);
        if (!tokens_equal(&token, &parse->tokens[token.start]))
            write_token(parse, &token);
        else if (token.start >= end)
            break;
    }
}

void parse_drop_broken_copies(Parse *parse)
{
    for (int place = 0; place < parse->size; place++)
        if (parse->data[place] != parse->data[place - parse->copy[place]])
            parse->copy[place] = 0;
    parse_note_copies(parse, 0, parse->size);
}
