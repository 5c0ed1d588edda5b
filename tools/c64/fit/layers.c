// A wide pixel of a multicolour sprite can hide behind a hires pixel, but not behind a clear one. So wherever
// the two halves differ, one of their colours must have a hires sprite. Every such set of colours is tried,
// with every two shared colours.
#include "tools/c64/fit/layers.h"

#include "lib/bits.h"

#include <string.h>

enum {
    MOST_COLOURS = MAX_PIECES + 2,
    TOO_MANY = 100 // pieces, for a block that cannot be shown
};

static Block block_at(const Frames *frames, const Image *sheet, int frame, int left, int top)
{
    Block block = {.frame = frame, .x = left, .y = top};
    Rect area = frame_area(frames, frame);
    const uint8_t *corner = sheet->indices + area.y * sheet->width + area.x;
    for (int y = 0; y < SPRITE_LINES; y++) {
        for (int x = 0; x < SPRITE_PIXELS; x++) {
            bool is_inside = left + x < frames->size.width && top + y < frames->size.height;
            block.pixels[y][x] = is_inside ? corner[(top + y) * sheet->width + left + x] : NO_COLOUR;
            block.colours |= (uint16_t)(1U << block.pixels[y][x]);
        }
    }
    return block;
}

// Lists the sets of colours whose hires sprites leave only wide pixels, as uint16_t.
static void list_hires_sets(const Block *block, const BitmapMode *mode, GArray *sets)
{
    uint32_t beside[NO_COLOUR + 1] = {0};
    for (int y = 0; y < SPRITE_LINES; y++) {
        for (int x = 0; x < SPRITE_PIXELS; x++) {
            int colour = block->pixels[y][x];
            beside[colour] |= 1U << block->pixels[y][x ^ 1] & ~(1U << colour);
        }
    }
    for (uint16_t set = block->colours; count_bits(block->colours) <= MOST_COLOURS;
         set = (set - 1) & block->colours) {
        bool is_good = !mode || set == (mode->mcm ? 0 : block->colours);
        for (uint32_t left = block->colours & ~set; left; left &= left - 1)
            is_good &= !(beside[lowest_bit(left)] & ~(uint32_t)set);
        if (is_good)
            g_array_append_val(sets, set);
        if (!set)
            return;
    }
}

uint32_t block_own_colours(const Block *block, const int shared[2])
{
    return block->colours & ~block->hires & ~(1U << shared[0] | 1U << shared[1]);
}

static int count_pieces(const Block *block, const int shared[2])
{
    return count_bits(block->hires) +
           (block->colours == block->hires ? 0 : MAX(count_bits(block_own_colours(block, shared)), 1));
}

typedef struct {
    GArray *blocks, *sets;
    int *starts; // of each block's sets
    bool prefers_multicolour;
} Layerer;

// Sets the block's hires colours, and returns its pieces.
static int layer_block(const Layerer *layerer, guint number, const int shared[2])
{
    Block *block = &g_array_index(layerer->blocks, Block, number);
    uint16_t best = 0;
    int least = TOO_MANY;
    for (int at = layerer->starts[number]; at < layerer->starts[number + 1]; at++) {
        block->hires = g_array_index(layerer->sets, uint16_t, at);
        int pieces = count_pieces(block, shared);
        bool wins_tie = layerer->prefers_multicolour && count_bits(block->hires) < count_bits(best);
        best = pieces < least || (pieces == least && wins_tie) ? block->hires : best;
        least = MIN(least, pieces);
    }
    block->hires = best;
    return least;
}

// What a choice of shared colours comes to.
typedef struct {
    int most_pieces, worst_frame, pieces;
    int own_changes; // of colour from one block to the next, which a program has to follow
} Outcome;

static Outcome layer_all(const Layerer *layerer, const int shared[2])
{
    Outcome outcome = {0};
    uint32_t last_own = 0;
    for (guint number = 0, in_frame = 0; number < layerer->blocks->len; number++) {
        const Block *block = &g_array_index(layerer->blocks, Block, number);
        int pieces = layer_block(layerer, number, shared);
        in_frame = (number && block[-1].frame == block->frame ? in_frame : 0) + (guint)pieces;
        outcome.worst_frame = (int)in_frame > outcome.most_pieces ? block->frame : outcome.worst_frame;
        outcome.most_pieces = MAX(outcome.most_pieces, (int)in_frame);
        outcome.pieces += pieces;
        uint32_t own = block_own_colours(block, shared);
        outcome.own_changes += own && own != last_own;
        last_own = own ? own : last_own;
    }
    return outcome;
}

static bool is_better(Outcome a, Outcome b)
{
    if (a.most_pieces != b.most_pieces)
        return a.most_pieces < b.most_pieces;
    return a.pieces != b.pieces ? a.pieces < b.pieces : a.own_changes < b.own_changes;
}

// The colours that bit pair 01 (0) or 11 (2) may have.
static uint32_t colours_for(const GivenColours *given, int place, uint32_t used)
{
    uint32_t others = 0;
    for (int at = 0; at < given->count; at++)
        others |= at == place ? 0 : 1U << given->colours[at];
    if (place < given->count && given->colours[place] != NO_COLOUR)
        return 1U << given->colours[place];
    return used & ~others ? used & ~others : 1U << lowest_bit(~others);
}

static Outcome choose_shared(const Layerer *layerer, const GivenColours *given, int shared[2])
{
    uint32_t used = 0;
    for (guint number = 0; number < layerer->blocks->len; number++)
        used |= g_array_index(layerer->blocks, Block, number).colours;
    Outcome best = {INT_MAX};
    for (uint32_t firsts = colours_for(given, 0, used); firsts; firsts &= firsts - 1) {
        for (uint32_t seconds = colours_for(given, 2, used); seconds; seconds &= seconds - 1) {
            const int pair[] = {lowest_bit(firsts), lowest_bit(seconds)};
            Outcome outcome = layer_all(layerer, pair);
            if (is_better(outcome, best)) {
                best = outcome;
                memcpy(shared, pair, sizeof pair);
            }
        }
    }
    return layer_all(layerer, shared);
}

static bool refuse(const Host *host, const Settings *settings, const Frames *frames, Outcome outcome,
                   GError **error)
{
    int frame = outcome.worst_frame;
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    Rect area = frame_area(frames, frame);
    g_array_append_val(marks, area);
    host_explain(host, frames->art->picture, marks);
    if (outcome.most_pieces < TOO_MANY)
        return fail(error,
                    "frame %d needs %d sprites, and may have %d; give it fewer colours, a smaller --cell or "
                    "another --most-sprites",
                    frame, outcome.most_pieces, settings->most_sprites);
    if (settings->rules.mode == C64_MULTICOLOUR)
        return fail(error,
                    "frame %d has more than %d colours in one sprite's area, or pixels that are not 2 wide; "
                    "leave out --mode, or give --scale wide",
                    frame, MOST_COLOURS);
    return fail(error, "frame %d has more than %d colours in one sprite's area, which %d sprites cannot show",
                frame, MOST_COLOURS, MAX_PIECES);
}

bool layering_find(const Host *host, const Settings *settings, const Frames *frames, const Image *sheet,
                   Layering *layering, GError **error)
{
    GArray *blocks = layering->blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    for (int frame = 0; frame < frames->count; frame++) {
        for (int top = 0; top < frames->size.height; top += SPRITE_LINES) {
            for (int left = 0; left < frames->size.width; left += SPRITE_PIXELS) {
                Block block = block_at(frames, sheet, frame, left, top);
                if (block.colours)
                    g_array_append_val(blocks, block);
            }
        }
    }
    g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    g_autofree int *starts = g_new0(int, blocks->len + 1);
    Layerer layerer = {blocks, sets, starts};
    for (guint number = 0; number < blocks->len; number++) {
        const Block *block = &g_array_index(blocks, Block, number);
        list_hires_sets(block, settings->rules.mode == MODE_GUESS ? NULL : &c64_modes[settings->rules.mode],
                        sets);
        starts[number + 1] = (int)sets->len;
        // A sheet keeps to one mode where it can. The empty set comes last.
        layerer.prefers_multicolour |= count_bits(block->colours) > 1 &&
                                       starts[number + 1] > starts[number] &&
                                       g_array_index(sets, uint16_t, sets->len - 1) == 0;
    }
    Outcome outcome = choose_shared(&layerer, &settings->sprite_colours, layering->shared);
    layering->most_pieces = MAX(outcome.most_pieces, 1);
    return outcome.most_pieces <= settings->most_sprites || refuse(host, settings, frames, outcome, error);
}
