#include "tools/amiga/encode/layer.h"

#include <string.h>

enum {
    NO_INK = 0xffff
};

// An indexed picture with three colours keeps their order, and their very codes if its indices are those of
// colour registers. Returns whether the picture is one.
static bool follow_indices(SpriteLayer *layer, const InkPicture *picture)
{
    const Image *source = picture->source;
    bool used[MAX_PALETTE] = {0};
    for (int at = 0; at < picture->width * picture->height; at++)
        used[source->indices[at]] |= !(picture->inks[at] & INK_CLEAR);
    int indices[MAX_PALETTE];
    int count = 0;
    for (int index = 0; index < MAX_PALETTE; index++)
        if (used[index])
            indices[count++] = index;
    if (count == 0 || count > LINE_COLOURS)
        return false;

    int base = indices[0] / 4 * 4;
    bool are_registers = indices[0] > base && indices[count - 1] < base + 4;
    uint8_t codes[MAX_PALETTE] = {0};
    Ink colours[4] = {0};
    for (int code = 1; are_registers && code < 4 && base + code < source->palette_size; code++)
        colours[code] = ink_from_colour(source->palette[base + code]);
    for (int at = 0; at < count; at++) {
        codes[indices[at]] = (uint8_t)(are_registers ? indices[at] - base : at + 1);
        colours[codes[indices[at]]] = ink_from_colour(source->palette[indices[at]]);
    }
    for (int y = 0; y < picture->height; y++)
        memcpy(layer->colours[y], colours, sizeof colours);
    for (int at = 0; at < picture->width * picture->height; at++)
        layer->codes[at] = picture->inks[at] & INK_CLEAR ? 0 : codes[source->indices[at]];
    return true;
}

typedef struct {
    Ink inks[LINE_COLOURS];
    int count;
} LineInks;

static int position_of(const Ink *inks, int count, Ink ink)
{
    for (int at = 0; at < count; at++)
        if (inks[at] == ink)
            return at;
    return -1;
}

// Of the first `changing` codes, the one whose colour is wanted again last, which makes the fewest changes in
// all.
static int code_to_replace(const Ink colours[4], int changing, const LineInks *lines, int y, int height)
{
    int chosen = 0;
    int latest = -1;
    for (int code = 1; code <= changing; code++) {
        int next = y;
        while (next < height && position_of(lines[next].inks, lines[next].count, colours[code]) < 0)
            next++;
        next += colours[code] == NO_INK;
        if (next > latest) {
            latest = next;
            chosen = code;
        }
    }
    return chosen;
}

static bool can_keep(const LineInks *kept, const LineInks *lines, int height)
{
    for (int y = 0; y < height; y++) {
        int others = 0;
        for (int at = 0; at < lines[y].count; at++)
            others += position_of(kept->inks, kept->count, lines[y].inks[at]) < 0;
        if (kept->count + others > LINE_COLOURS)
            return false;
    }
    return true;
}

// Looks for `count` colours that can keep their codes all the way down. Any full line has them all.
static LineInks find_lasting(const LineInks *lines, int height, int count)
{
    const LineInks *fullest = lines;
    for (int y = 0; y < height; y++)
        fullest = lines[y].count > fullest->count ? &lines[y] : fullest;
    for (int first = 0; count && first < fullest->count; first++) {
        LineInks kept = {{fullest->inks[first], fullest->inks[(first + 1) % fullest->count]},
                         MIN(count, fullest->count)};
        if (can_keep(&kept, lines, height))
            return kept;
    }
    return (LineInks){0};
}

static void assign_colours(SpriteLayer *layer, const LineInks *lines, LineInks lasting)
{
    Ink colours[4] = {0, NO_INK, NO_INK, NO_INK};
    int changing = LINE_COLOURS - lasting.count;
    memcpy(colours + 1 + changing, lasting.inks, (size_t)lasting.count * sizeof(Ink));
    for (int y = 0; y < layer->height; y++) {
        for (int at = 0; at < lines[y].count; at++)
            if (position_of(colours + 1, LINE_COLOURS, lines[y].inks[at]) < 0)
                colours[code_to_replace(colours, changing, lines, y, layer->height)] = lines[y].inks[at];
        memcpy(layer->colours[y], colours, sizeof colours);
    }
    // A code's first colour is set before the first line, at no cost.
    for (int y = layer->height - 1; y >= 0; y--)
        for (int code = 1; code < 4; code++)
            if (layer->colours[y][code] == NO_INK)
                layer->colours[y][code] = y + 1 < layer->height ? layer->colours[y + 1][code] : 0;
}

static int darkness_order(const void *left, const void *right)
{
    Ink a = *(const Ink *)left;
    Ink b = *(const Ink *)right;
    int difference = colour_brightness(colour_from_ink(a)) - colour_brightness(colour_from_ink(b));
    return difference ? difference : a - b;
}

static void follow_colours(SpriteLayer *layer, const InkPicture *picture, int changing)
{
    g_autofree LineInks *lines = g_new0(LineInks, (size_t)picture->height);
    for (int y = 0; y < picture->height; y++)
        lines[y].count = ink_picture_line_inks(picture, y, lines[y].inks, LINE_COLOURS);
    assign_colours(layer, lines,
                   find_lasting(lines, picture->height, changing ? LINE_COLOURS - changing : 0));
    // Three colours that never change go from dark to light, wherever they first appear.
    Ink *first = layer->colours[0];
    if (memcmp(first, layer->colours + 1, (size_t)(picture->height - 1) * sizeof *layer->colours) == 0) {
        qsort(first + 1, LINE_COLOURS, sizeof(Ink), darkness_order);
        for (int y = 1; y < picture->height; y++)
            memcpy(layer->colours[y], first, sizeof *layer->colours);
    }
    for (int y = 0; y < picture->height; y++)
        for (int at = y * picture->width; at < (y + 1) * picture->width; at++)
            layer->codes[at] =
                (uint8_t)(position_of(layer->colours[y] + 1, LINE_COLOURS, picture->inks[at]) + 1);
}

SpriteLayer *layer_new(const InkPicture *picture, int changing, GError **error)
{
    g_autoptr(SpriteLayer) layer = g_new(SpriteLayer, 1);
    *layer = (SpriteLayer){picture->width, picture->height,
                           g_try_malloc_n((size_t)picture->width, (size_t)picture->height),
                           g_malloc0_n((size_t)picture->height, sizeof *layer->colours)};
    if (!layer->codes)
        return fail_memory(error, "for a %dx%d layer", picture->width, picture->height);
    if (!picture->follows_indices || !follow_indices(layer, picture))
        follow_colours(layer, picture, changing);
    return g_steal_pointer(&layer);
}

void layer_free(SpriteLayer *layer)
{
    g_free(layer->codes);
    g_free(layer->colours);
    g_free(layer);
}

Words layer_words(const SpriteLayer *layer, int x, int y, bool wraps)
{
    const uint8_t *line = layer->codes + y * layer->width;
    Words words = 0;
    x = wraps ? x % layer->width : x;
    for (int bit = SPRITE_WIDTH - 1; bit >= 0 && x < layer->width; bit--) {
        words |= ((line[x] & 1U) << 16 | line[x] >> 1U) << bit;
        x = wraps && x + 1 == layer->width ? 0 : x + 1;
    }
    return words;
}

unsigned layer_colour_changes(const SpriteLayer *layer, int y)
{
    unsigned changes = 0;
    for (int code = 1; y > 0 && code < 4; code++)
        changes |= (unsigned)(layer->colours[y][code] != layer->colours[y - 1][code]) << code;
    return changes;
}

unsigned layer_all_colour_changes(const SpriteLayer *layer)
{
    unsigned changes = 0;
    for (int y = 0; y < layer->height; y++)
        changes |= layer_colour_changes(layer, y);
    return changes;
}
