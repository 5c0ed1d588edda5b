// --packer pixel-quick. The colours of all cells come first, and then the bitmap, two bits at a time, in the
// context of the four codes above and to the left.
#include "lib/pack/pixel/quick.h"

#include <string.h>

enum {
    ANY_SYMBOL = -1
};

typedef struct {
    Coder *coder;
    Ranking rankings[QUICK_CONTEXTS];
} Coding;

typedef void PartFunction(const PixelPicture *picture, bool fills, SymbolFunction *function, void *state);

static int code_symbol(void *state, int context, int symbol)
{
    Coding *coding = state;
    const Ranking *ranking = &coding->rankings[context];
    return ranking_code_symbol(coding->coder, ranking, symbol == ANY_SYMBOL ? ranking->first : symbol);
}

static int count_wanted_symbol(void *counts, int context, int symbol)
{
    return symbol == ANY_SYMBOL ? 0 : count_symbol(counts, context, symbol);
}

static void spell_colours(const PixelPicture *picture, bool fills, SymbolFunction *function, void *state)
{
    uint8_t row[1 + PIXEL_COLUMNS][QUICK_SLOTS] = {0}; // this one so far, and then the one above
    for (int cell = 0; cell < picture->rows * PIXEL_COLUMNS; cell++) {
        int column = 1 + cell % PIXEL_COLUMNS;
        uint8_t own[] = {picture->screen[cell] >> 4, picture->screen[cell] & 15,
                         picture->is_hires ? 0 : picture->colours[cell] & 15};
        quick_spell_colours(own, row[column - 1], row[column], QUICK_SLOTS - picture->is_hires, function,
                            state);
        memcpy(row[column], own, QUICK_SLOTS);
        if (fills)
            picture->screen[cell] = (uint8_t)(own[0] << 4 | own[1]);
        if (fills && !picture->is_hires)
            picture->colours[cell] = own[2];
    }
}

// The 6502 stores a line while it decodes the next, so one more follows the picture, and may hold anything.
static void spell_bitmap(const PixelPicture *picture, bool fills, SymbolFunction *function, void *state)
{
    uint8_t codes[1 + LINE_CODES + 1] = {0}; // this line so far, and then the one above
    for (int y = 0; y <= 8 * picture->rows; y++) {
        bool is_spare = y == 8 * picture->rows;
        for (int x = 0, above_left = 0; x < LINE_CODES; x++) {
            int context = quick_context(above_left, codes[x + 1], codes[x + 2], codes[x]);
            uint8_t *byte = is_spare ? NULL : &picture->bitmap[8 * (y / 8 * PIXEL_COLUMNS + x / 4) + y % 8];
            int shift = 6 - 2 * (x % 4);
            above_left = codes[x + 1];
            codes[x + 1] = (uint8_t)function(state, context, byte ? *byte >> shift & 3 : ANY_SYMBOL);
            if (byte && fills)
                *byte |= (uint8_t)(codes[x + 1] << shift);
        }
    }
}

static void code_part(Coder *coder, const PixelPicture *picture, PartFunction *spell, int contexts)
{
    Coding coding = {coder};
    if (coder->written) {
        SymbolTable counts[QUICK_CONTEXTS] = {0};
        SymbolTable costs[QUICK_CONTEXTS];
        spell(picture, false, count_wanted_symbol, counts);
        rankings_fit(counts, contexts, coding.rankings, costs);
    }
    rankings_code(coder, coding.rankings, contexts);
    spell(picture, !coder->written, code_symbol, &coding);
}

static void code_picture(Coder *coder, const PixelPicture *picture)
{
    code_part(coder, picture, spell_colours, QUICK_COLOUR_CONTEXTS);
    code_part(coder, picture, spell_bitmap, QUICK_CONTEXTS);
}

static GBytes *quick_pack(GBytes *plain, GError **error)
{
    Coder coder;
    PixelPicture picture;
    if (!coder_begin_writing(&coder, plain, &picture, error))
        return NULL;
    code_picture(&coder, &picture);
    return coder_end_writing(&coder);
}

static GBytes *quick_unpack(GBytes *packed, size_t limit, GError **error)
{
    Coder coder;
    PixelPicture picture;
    if (!coder_begin_reading(&coder, packed, limit, &picture, error))
        return NULL;
    code_picture(&coder, &picture);
    return coder_end_reading(&coder, &picture, error);
}

const Packer pixel_quick_packer = {"pixel-quick", "pxq", quick_pack, quick_unpack, .codes_pixels = true};
