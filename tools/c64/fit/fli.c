// The lines of a row of cells depend on each other through colour RAM. So their backgrounds are tried depth
// first, and each narrows what colour RAM may hold in every cell.
#include "tools/c64/fit/fli.h"

#include "lib/bits.h"
#include "tools/c64/fit/shared_ram.h"
#include "tools/c64/fli.h"

enum {
    MOST_TRIES_A_ROW = 20000
};

typedef struct {
    uint32_t used[FLI_SCREENS][C64_SCREEN_COLUMNS];
    uint32_t allowed;
    uint8_t *backgrounds; // of its lines
    int tries;
} RowSearch;

uint32_t fli_line_colours(const Image *picture, int cell, int line)
{
    const uint8_t *pixels =
        picture->indices + (cell / C64_SCREEN_COLUMNS * 8 + line) * C64_WIDTH + cell % C64_SCREEN_COLUMNS * 8;
    return 1U << pixels[0] | 1U << pixels[2] | 1U << pixels[4] | 1U << pixels[6];
}

static bool narrow(const RowSearch *search, int line, int background, const uint32_t *choices,
                   uint32_t *narrowed)
{
    for (int column = 0; column < C64_SCREEN_COLUMNS; column++) {
        uint32_t used = search->used[line][column];
        narrowed[column] = choices[column] & colour_ram_choices(used, background);
        if (column < FLI_BUG_COLUMNS ? used & ~(FLI_BUG_COLOURS | 1U << background) : !narrowed[column])
            return false;
    }
    return true;
}

// It tries the background of the line above first. One that narrows nothing is as good as any.
static bool search_line(RowSearch *search, int line, int above, const uint32_t *choices)
{
    for (int turn = 0; line < FLI_SCREENS && turn < C64_COLOURS && search->tries++ < MOST_TRIES_A_ROW;
         turn++) {
        int background = (above + turn) % C64_COLOURS;
        uint32_t narrowed[C64_SCREEN_COLUMNS];
        if (!(search->allowed >> background & 1) || !narrow(search, line, background, choices, narrowed))
            continue;
        search->backgrounds[line] = (uint8_t)background;
        if (search_line(search, line + 1, background, narrowed))
            return true;
        if (memcmp(narrowed, choices, sizeof narrowed) == 0)
            return false;
    }
    return line == FLI_SCREENS;
}

static bool find_backgrounds(const Image *picture, uint32_t allowed, uint8_t *backgrounds)
{
    uint32_t any[C64_SCREEN_COLUMNS];
    for (int row = 0; row < C64_SCREEN_ROWS; row++) {
        RowSearch search = {.allowed = allowed, .backgrounds = backgrounds + 8 * row};
        for (int column = 0; column < C64_SCREEN_COLUMNS; column++) {
            any[column] = UINT16_MAX;
            for (int line = 0; line < FLI_SCREENS; line++)
                search.used[line][column] =
                    fli_line_colours(picture, row * C64_SCREEN_COLUMNS + column, line);
        }
        if (!search_line(&search, 0, row ? backgrounds[8 * row - 1] : 0, any))
            return false;
    }
    return true;
}

static int commonest_of(const Image *picture, uint32_t colours)
{
    int counts[C64_COLOURS] = {0};
    int best = lowest_bit(colours);
    for (size_t at = 0; at < image_size(picture); at++) {
        int colour = picture->indices[at];
        counts[colour] += (int)(colours >> colour & 1);
        best = counts[colour] > counts[best] ? colour : best;
    }
    return best;
}

bool fli_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    const Picture *picture = artwork_picture(artwork, 0);
    const Image *art = picture->indexed;
    if (art->width != C64_WIDTH || art->height != C64_HEIGHT)
        return fail(
            error,
            "the picture is %dx%d, and FLI is 320x200; make it a screen with --crop, --resize or --place",
            art->width, art->height);
    int narrow_pixel = image_find_uneven_block(art, image_area(art), 2, 1);
    if (narrow_pixel >= 0) {
        Rect place = image_origin_of_pixel(art, narrow_pixel);
        return fail(error,
                    "pixel %d,%d differs from the other half of its pair, and FLI is multicolour; repaint "
                    "it, or give --reduce",
                    place.x, place.y);
    }
    // One background for all is the likeliest, and packs best.
    uint32_t legal = 0;
    for (uint32_t left = settings->rules.backgrounds; left; left &= left - 1)
        legal |= find_backgrounds(art, left & -left, artwork->line_backgrounds) ? left & -left : 0;
    if (picture->border > 0)
        host_note(host, "its border is %s, and that of FLI is black", colour_name(picture->border));
    if (!legal && find_backgrounds(art, settings->rules.backgrounds, artwork->line_backgrounds))
        return true;
    if (!shared_ram_fit(host, settings, artwork, error))
        return false;
    memset(artwork->line_backgrounds, commonest_of(art, artwork->fit.backgrounds), C64_HEIGHT);
    return true;
}
