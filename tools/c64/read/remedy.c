#include "tools/c64/read/remedy.h"

#include "formats/c64_bitmap.h"
#include "lib/geometry.h"

enum {
    MOST_COLOURS = 4 // in a multicolour cell, of which one is the background
};

typedef struct {
    Colour colours[MOST_COLOURS + 1];
    int count;
} ColourSet;

static bool set_has(const ColourSet *set, Colour colour)
{
    for (int at = 0; at < set->count; at++)
        if (set->colours[at] == colour)
            return true;
    return false;
}

static ColourSet colours_in(const Image *picture, Rect cell)
{
    ColourSet set = {0};
    for (int at = 0; at < cell.width * cell.height && set.count <= MOST_COLOURS; at++) {
        Colour colour =
            picture->pixels[(cell.y + at / cell.width) * picture->width + cell.x + at % cell.width];
        if (!set_has(&set, colour))
            set.colours[set.count++] = colour;
    }
    return set;
}

// Whether no cell of this size has too many colours. Those with four must have one in common.
static bool cells_fit(const Image *picture, Rect area, Size cell, int most)
{
    ColourSet backgrounds = {0};
    bool is_settled = false;
    for (int y = 0; y < area.height; y += cell.height) {
        for (int x = 0; x < area.width; x += cell.width) {
            ColourSet used = colours_in(picture, (Rect){area.x + x, area.y + y, cell.width, cell.height});
            if (used.count > most)
                return false;
            if (used.count < MOST_COLOURS)
                continue;
            ColourSet common = {0};
            for (int at = 0; at < used.count; at++)
                if (!is_settled || set_has(&backgrounds, used.colours[at]))
                    common.colours[common.count++] = used.colours[at];
            backgrounds = common;
            is_settled = true;
        }
    }
    return !is_settled || backgrounds.count > 0;
}

typedef struct {
    const Image *picture;
    bool allows_multicolour, allows_hires;
} Suspect;

static bool is_legal(const Suspect *suspect, Rect area)
{
    const Image *picture = suspect->picture;
    return area.width > 0 && area.height > 0 &&
           ((suspect->allows_hires && cells_fit(picture, area, (Size){8, 8}, 2)) ||
            (suspect->allows_multicolour && image_find_uneven_block(picture, area, 2, 1) < 0 &&
             cells_fit(picture, area, (Size){8, 8}, MOST_COLOURS)));
}

static bool is_plain(const Image *picture, Rect area)
{
    return image_count_colours(picture, area) <= 1;
}

// A screen within a border of one colour, or else all the whole cells on another grid.
static Rect find_crop(const Suspect *suspect)
{
    const Image *picture = suspect->picture;
    Rect drawn = image_area(picture);
    for (; drawn.height > C64_HEIGHT && is_plain(picture, (Rect){0, drawn.y, picture->width, 1}); drawn.y++)
        drawn.height--;
    for (; drawn.width > C64_WIDTH && is_plain(picture, (Rect){drawn.x, 0, 1, picture->height}); drawn.x++)
        drawn.width--;
    Rect screen = {drawn.x, drawn.y, C64_WIDTH, C64_HEIGHT};
    if (drawn.width >= C64_WIDTH && drawn.height >= C64_HEIGHT && (drawn.x || drawn.y) &&
        is_plain(picture, (Rect){screen.x + C64_WIDTH, 0, drawn.width - C64_WIDTH, picture->height}) &&
        is_plain(picture, (Rect){0, screen.y + C64_HEIGHT, picture->width, drawn.height - C64_HEIGHT}) &&
        is_legal(suspect, screen))
        return screen;
    if (is_legal(suspect, (Rect){0, 0, picture->width / 8 * 8, picture->height / 8 * 8}))
        return (Rect){0};
    for (int shift = 1; shift < 64; shift++) {
        Rect area = {shift % 8, shift / 8, (picture->width - shift % 8) / 8 * 8,
                     (picture->height - shift / 8) / 8 * 8};
        // Little of a small picture is left, and that may be legal by chance.
        if (4 * area.width * area.height > 3 * picture->width * picture->height && is_legal(suspect, area))
            return area;
    }
    return (Rect){0};
}

char *remedy_find(const Image *picture, bool allows_multicolour, bool allows_hires)
{
    if (picture->origin.width != picture->width || picture->origin.height != picture->height ||
        image_find_zoom(picture) > 1)
        return NULL;
    Suspect suspect = {picture, allows_multicolour, allows_hires};
    Rect whole = image_area(picture);
    Rect crop = find_crop(&suspect);
    if (crop.width && picture->origin.x + crop.x >= 0 && picture->origin.y + crop.y >= 0)
        return g_strdup_printf("its cells look shifted, and --crop %d,%d,%d,%d makes it legal",
                               picture->origin.x + crop.x, picture->origin.y + crop.y, crop.width,
                               crop.height);
    // Art that is mostly in pairs was not drawn in wide pixels, however legal it would be.
    int pairs = 0;
    int edges = 0;
    for (int at = 0; at + 1 < whole.width * whole.height; at++)
        *(at % whole.width % 2 ? &edges : &pairs) += picture->pixels[at] != picture->pixels[at + 1];
    bool may_be_wide = allows_multicolour && whole.width % 4 == 0 && whole.height % 8 == 0 &&
                       whole.width < C64_WIDTH && 4 * pairs > edges;
    return may_be_wide && cells_fit(picture, whole, (Size){4, 8}, MOST_COLOURS)
               ? g_strdup("it looks drawn in wide pixels, and --scale wide makes it legal")
               : NULL;
}
