// A line of a cell mostly leaves a slot or two spare. The optimiser's moves give some lines the screen bytes
// of others, as far as they fit, so that the eight screens repeat themselves and each other.
#include "tools/c64/encode/fli.h"

#include "lib/bits.h"
#include "tools/c64/encode/cell.h"
#include "tools/c64/encode/still.h"
#include "tools/c64/fit/fli.h"
#include "tools/c64/fit/shared_ram.h"
#include "tools/c64/fli.h"

#include <stddef.h>

enum {
    SCREENS = offsetof(FliBitmap, screens),
    COLOUR = offsetof(FliBitmap, colour),
    LONGEST_RUN = 6
};

typedef struct {
    const Image *picture;
    const uint8_t *backgrounds;
    uint16_t own[C64_SCREEN_CELLS][FLI_SCREENS]; // the colours of a line but for its background
    uint16_t choices[C64_SCREEN_CELLS];          // for colour RAM
} FliArt;

static int screen_place(int cell, int line)
{
    return SCREENS + line * C64_SCREEN_CELLS + cell;
}

static bool is_in_bug(int cell)
{
    return cell % C64_SCREEN_COLUMNS < FLI_BUG_COLUMNS;
}

// As much of the wanted screen byte as leaves room for the line's colours. `side` is the slot that gives way
// first.
static int fit_screen(uint32_t needed, int wanted, int side)
{
    int nibbles[2] = {wanted >> 4, wanted & 15};
    for (uint32_t missing = needed & ~(1U << nibbles[0] | 1U << nibbles[1]); missing;
         missing &= missing - 1) {
        bool is_needed = needed >> nibbles[side] & 1 && nibbles[0] != nibbles[1];
        nibbles[side ^ is_needed] = lowest_bit(missing);
    }
    return nibbles[0] << 4 | nibbles[1];
}

// Where several codes have a colour, `dice` picks one.
static void paint_line(const FliArt *art, Draft *draft, int cell, int line, int wanted, uint32_t dice)
{
    int y = cell / C64_SCREEN_COLUMNS * 8 + line;
    uint8_t colour_ram = draft->data[COLOUR + cell];
    int screen = is_in_bug(cell)
                     ? FLI_BUG_SCREEN
                     : fit_screen(art->own[cell][line] & ~(1U << colour_ram), wanted, (int)(dice & 1));
    const CellColours colours = {art->backgrounds[y], (uint8_t)(screen >> 4), screen & 15, colour_ram};
    const uint8_t *pixels = art->picture->indices + y * C64_WIDTH + cell % C64_SCREEN_COLUMNS * 8;
    int first = (int)(dice >> 1 & 3);
    int byte = 0;
    for (int x = 0; x < 8; x += 2)
        byte = byte << 2 | (first + lowest_bit(codes_with(colours, pixels[x]) * 0x11 >> first)) % MAX_CODES;
    draft_write(draft, 8 * cell + line, (uint8_t)byte);
    draft_write(draft, screen_place(cell, line), (uint8_t)screen);
}

// Colour RAM keeps its value for as long as it can, and a line starts from the one above it.
static void paint_all(const FliArt *art, FliBitmap *bitmap)
{
    memcpy(bitmap->backgrounds, art->backgrounds, sizeof bitmap->backgrounds);
    for (int cell = 0, colour = 0; cell < C64_SCREEN_CELLS; cell++) {
        Draft draft = {.data = (uint8_t *)bitmap};
        colour = art->choices[cell] >> colour & 1 ? colour : lowest_bit(art->choices[cell]);
        bitmap->colour[cell] = (uint8_t)colour;
        // The second time round, the first line starts from the last.
        for (int at = 0, screen = cell ? bitmap->screens[0][cell - 1] : 0; at < 2 * FLI_SCREENS; at++) {
            paint_line(art, &draft, cell, at % FLI_SCREENS, screen, 0);
            screen = bitmap->screens[at % FLI_SCREENS][cell];
        }
    }
}

// How far back to copy from: a neighbour in any direction, or along a match beside `place`.
static int random_distance(const Move *move, int place)
{
    int side = 2 * random_below(move->random, 2) - 1;
    switch (random_below(move->random, 8)) {
    case 0:
    case 1:
        return side;
    case 2:
        return side * C64_SCREEN_CELLS;
    case 3:
        return side * C64_SCREEN_COLUMNS;
    default:
        return move_distance_along_match(move, place, side);
    }
}

static void change_colour_ram(const FliArt *art, const Move *move, uint32_t dice)
{
    Draft *draft = move->draft;
    int cell = move->site;
    int source = COLOUR + cell - random_distance(move, COLOUR + cell);
    int old = draft->data[COLOUR + cell];
    uint32_t own = art->own[cell][random_below(move->random, FLI_SCREENS)];
    int colour =
        (source < COLOUR || source >= COLOUR + C64_SCREEN_CELLS || random_one_in(move->random, 3)) && own
            ? (dice & 8 ? lowest_bit(own) : highest_bit(own))
            : draft->data[CLAMP(source, COLOUR, COLOUR + C64_SCREEN_CELLS - 1)];
    if (colour == old || !(art->choices[cell] >> colour & 1))
        return;
    draft_write(draft, COLOUR + cell, (uint8_t)colour);
    for (int line = 0; line < FLI_SCREENS; line++) {
        int screen = draft->data[screen_place(cell, line)];
        // The old colour takes the place of the new one.
        int swapped =
            (screen >> 4 == colour ? old : screen >> 4) << 4 | ((screen & 15) == colour ? old : screen & 15);
        paint_line(art, draft, cell, line, dice & 16 ? swapped : screen, dice);
    }
}

// Lines that had one screen byte keep one, or else they change one by one.
static void copy_screens(const FliArt *art, const Move *move, uint32_t dice)
{
    Draft *draft = move->draft;
    int line = random_below(move->random, FLI_SCREENS);
    int distance = random_distance(move, screen_place(move->site, line));
    bool turns = random_one_in(move->random, 6);
    int first = dice & 8 ? 0 : line;
    int last = dice & 16 ? FLI_SCREENS - 1 : line;
    int step = dice & 32 ? 1 : -1;
    int left = dice & 64 ? 1 : 1 + random_below(move->random, LONGEST_RUN);
    for (int cell = move->site; left && cell >= move->first_site && cell < move->end_site;
         cell += step, left--) {
        int source = screen_place(cell, line) - distance;
        int old = draft->data[screen_place(cell, line)];
        int wanted =
            turns || source < SCREENS || source >= COLOUR ? (old >> 4 | old << 4) & 255 : draft->data[source];
        for (int at = first; at <= last; at++)
            if (draft->data[screen_place(cell, at)] == old)
                paint_line(art, draft, cell, at, wanted, dice);
    }
}

static void fli_move(const void *art, const Move *move)
{
    uint32_t dice = (uint32_t)random_below(move->random, 128);
    (random_one_in(move->random, 8) ? change_colour_ram : copy_screens)(art, move, dice);
}

static FliArt *fli_art_new(const Artwork *artwork)
{
    FliArt *art = g_new(FliArt, 1);
    art->picture = artwork_picture(artwork, 0)->indexed;
    art->backgrounds = artwork->line_backgrounds;
    for (int cell = 0; cell < C64_SCREEN_CELLS; cell++) {
        uint32_t choices = UINT16_MAX;
        for (int line = 0; line < FLI_SCREENS; line++) {
            int background = art->backgrounds[cell / C64_SCREEN_COLUMNS * 8 + line];
            art->own[cell][line] =
                (uint16_t)(fli_line_colours(art->picture, cell, line) & ~(1U << background));
            choices &= colour_ram_choices(art->own[cell][line], background);
        }
        art->choices[cell] = (uint16_t)(is_in_bug(cell) ? 1U << FLI_BUG_COLOUR : choices);
    }
    return art;
}

Asset *fli_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    g_autofree FliArt *art = fli_art_new(artwork);
    FliBitmap *bitmap = g_new0(FliBitmap, 1);
    paint_all(art, bitmap);
    const CostModel *model = settings->shared.packer->cost_model;
    Schedule schedule = bitmap_schedule(host, &settings->shared, C64_SCREEN_CELLS);
    if (model)
        anneal(&(SearchSpace){model, sizeof *bitmap, C64_SCREEN_CELLS, fli_move, art, MAX_CHAINS}, &schedule,
               (uint8_t *)bitmap);
    Asset *asset = artwork_new_asset(artwork, settings);
    fli_layout_write(asset);
    return artwork_fill_asset(artwork, asset, "picture",
                              g_byte_array_new_take((uint8_t *)bitmap, sizeof *bitmap), error);
}
