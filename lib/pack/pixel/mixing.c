// --packer pixel. Colours are offered for each pixel in turn, until one gets a yes. Four small weights, each
// chosen by something about the candidate and its neighbours, add up to the log odds of a yes, and are nudged
// toward the answer whenever the coder takes a bit. That is logistic regression without a multiplication.
//
// This is tools/c64/player/unpixel.asm to the bit, so sums wrap and carry as the 6502's do.
#include "lib/pack/pixel/coder.h"

#include <string.h>

enum {
    BAND_WIDTH = 160, // pixels. A row of hires cells is two bands
    BAND_LINES = 8,
    LEFT_MARGIN = 2,
    COLOURS = 16,
    WEIGHTS = 4,
    NO_CODE = UINT8_MAX,
    SHALLOW_SUMS = 16
};

// A surprise that is narrower than the limit moves the weights by 2. Each picture gets the one that suits it.
static const int limits[] = {16, 20, 24, 28, 32, 36, 40, 48, 64};

typedef struct {
    uint8_t codes[COLOURS];
    int free_slots;
} CellCodes;

typedef struct {
    Coder *coder;
    const PixelPicture *picture;
    int limit;
    uint8_t by_pattern[256], by_history[256];
    uint8_t by_above[256][COLOURS], by_beside[256][COLOURS];
    uint8_t lists[COLOURS][COLOURS];
    uint8_t columns[2][LEFT_MARGIN + BAND_WIDTH + 1]; // the last two colours, the older in the high nibble
    int previous;                                     // the last pixel's colour
} Mixer;

// The share of the range that a surprise gets, less 1. Logarithms are in sixteenths, and linear within an
// octave.
static int surprise_width(int sum, int carry, int range)
{
    int sureness = sum < 128 ? sum : 255 - sum;
    int doubt = sureness < SHALLOW_SUMS ? sureness : 2 * sureness - SHALLOW_SUMS;
    int log = doubt + carry + 31 - range / 8;
    return 4 * (31 - log % 16) >> log / 16;
}

static bool code_answer(Mixer *mixer, uint8_t *const weights[WEIGHTS], bool is_yes)
{
    int sum = 0; // with the carry in bit 8
    for (int at = 0; at < WEIGHTS; at++)
        sum = (sum & 255) + (sum >> 8) + *weights[at];
    bool expects_yes = !(sum & 128);
    Coder *coder = mixer->coder;
    int width = surprise_width(sum & 255, sum >> 8, coder->range);
    size_t position = coder->position;
    bool is_expected = coder_decide(coder, coder->range - width - 1, is_yes == expects_yes);
    is_yes = is_expected == expects_yes;
    if (coder->position == position)
        return is_yes;
    int step = is_expected ? width > 0 : 1 + (width < mixer->limit);
    for (int at = 0, carry = !is_yes; at < WEIGHTS; at++, carry >>= 8) {
        carry += *weights[at] + (is_yes ? step : 255 - step);
        *weights[at] = (uint8_t)carry;
    }
    return is_yes;
}

// Which of the eight pixels in four columns have the colour.
static int pattern_of(const uint8_t *column, int colour)
{
    int pattern = 0;
    for (int x = -2; x <= 1; x++)
        pattern = pattern >> 1 | (column[x] >> 4 == colour) << 7 | ((column[x] & 15) == colour) << 3;
    return pattern;
}

static int code_colour(Mixer *mixer, const uint8_t *column, const CellCodes *cell, int wanted)
{
    uint8_t *list = mixer->lists[*column & 15];
    int first = *column >> 4;
    int refusals = 0;
    for (int place = -1; place < COLOURS; place++) {
        int colour = place < 0 ? first : list[place];
        if (place >= 0) {
            list[place] = list[0];
            list[0] = (uint8_t)colour;
        }
        bool is_known = cell->codes[colour] != NO_CODE;
        if ((place >= 0 && colour == first) || (!is_known && !cell->free_slots))
            continue;
        uint8_t *const weights[] = {&mixer->by_pattern[pattern_of(column, colour)],
                                    &mixer->by_history[128 * is_known + 16 * cell->free_slots + refusals++],
                                    &mixer->by_above[*column][colour],
                                    &mixer->by_beside[mixer->previous << 4 | (column[1] & 15)][colour]};
        if (code_answer(mixer, weights, colour == wanted))
            return colour;
    }
    mixer->coder->is_damaged = true;
    return first;
}

static int colour_in(const PixelPicture *picture, int cell, int code)
{
    int screen = picture->screen[cell];
    if (picture->is_hires)
        return code ? screen >> 4 : screen & 15;
    return (const int[]){picture->background, screen >> 4, screen & 15, picture->colours[cell] & 15}[code];
}

// Colours take colour RAM, then the screen's low nibble, and then its high one.
static void fill_slot(const PixelPicture *picture, int cell, int slot, int colour)
{
    if (slot == 3)
        picture->colours[cell] = (uint8_t)colour;
    else
        picture->screen[cell] |= (uint8_t)(slot == 1 ? colour << 4 : colour);
}

static void code_pixel(Mixer *mixer, uint8_t *column, CellCodes *cell, int number, int line, int shift)
{
    const PixelPicture *picture = mixer->picture;
    uint8_t *byte = &picture->bitmap[BAND_LINES * number + line];
    bool is_reading = !mixer->coder->written;
    int wanted = is_reading ? 0 : colour_in(picture, number, *byte >> shift & (picture->is_hires ? 1 : 3));
    int colour = mixer->previous = code_colour(mixer, column, cell, wanted);
    *column = (uint8_t)(*column << 4 | colour);
    if (cell->codes[colour] == NO_CODE && cell->free_slots) {
        int slot = cell->free_slots--;
        cell->codes[colour] = (uint8_t)(picture->is_hires ? slot % 2 : slot);
        if (is_reading)
            fill_slot(picture, number, slot, colour);
    }
    if (is_reading)
        *byte |= (uint8_t)(cell->codes[colour] << shift);
}

static void code_band(Mixer *mixer, int band)
{
    const PixelPicture *picture = mixer->picture;
    int depth = picture->is_hires ? 1 : 2;
    int cell_count = BAND_WIDTH * depth / 8;
    CellCodes cells[PIXEL_COLUMNS];
    for (CellCodes *cell = cells; cell < cells + cell_count; cell++) {
        memset(cell->codes, NO_CODE, COLOURS);
        cell->free_slots = 1 + depth;
        if (!picture->is_hires)
            cell->codes[picture->background] = 0;
    }
    for (int line = 0; line < BAND_LINES; line++) {
        uint8_t *column = mixer->columns[picture->is_hires && band % 2] + LEFT_MARGIN;
        for (int cell = 0; cell < cell_count; cell++)
            for (int shift = 8 - depth; shift >= 0; shift -= depth)
                code_pixel(mixer, column++, &cells[cell], band * cell_count + cell, line, shift);
    }
}

static void code_picture(Coder *coder, const PixelPicture *picture, int limit)
{
    Mixer mixer = {coder, picture, coder_bits(coder, 8, limit)};
    coder_start(coder);
    for (int at = 0; at < COLOURS * COLOURS; at++)
        mixer.lists[at / COLOURS][at % COLOURS] = (uint8_t)(at % COLOURS);
    for (int band = 0; band < picture->rows << picture->is_hires && !coder->is_damaged; band++)
        code_band(&mixer, band);
}

static GBytes *pixel_pack(GBytes *plain, GError **error)
{
    GBytes *best = NULL;
    for (size_t at = 0; at < G_N_ELEMENTS(limits); at++) {
        Coder coder;
        PixelPicture picture;
        if (!coder_begin_writing(&coder, plain, &picture, error))
            return NULL;
        code_picture(&coder, &picture, limits[at]);
        GBytes *packed = coder_end_writing(&coder);
        bool is_better = !best || g_bytes_get_size(packed) < g_bytes_get_size(best);
        g_bytes_unref(is_better ? best : packed);
        best = is_better ? packed : best;
    }
    return best;
}

static GBytes *pixel_unpack(GBytes *packed, size_t limit, GError **error)
{
    Coder coder;
    PixelPicture picture;
    if (!coder_begin_reading(&coder, packed, limit, &picture, error))
        return NULL;
    code_picture(&coder, &picture, 0);
    return coder_end_reading(&coder, &picture, error);
}

const Packer pixel_packer = {"pixel", "pix", pixel_pack, pixel_unpack, .codes_pixels = true};
