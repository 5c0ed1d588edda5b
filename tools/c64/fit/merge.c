// Every cell offers the character that would show it best. Then the one that is least missed is dropped,
// again and again: its cells go to their next best, in whichever colours suit them.
#include "tools/c64/fit/merge.h"

#include "lib/bits.h"
#include "lib/palette.h"
#include "tools/c64/read/picture.h"

enum {
    MOST_ERRORS = 1 << 22, // of a cell under a character, that are kept at once
    LAYERS = 4,
    OWN_LAYER = 3
};

typedef int Favourites[2]; // a cell's best glyph and its next best

// A character in its colours. The last layer is colour RAM's.
typedef struct {
    uint64_t pixels[LAYERS];
    uint8_t colours[LAYERS];
    int error;
} Showing;

typedef struct {
    const Scheme *scheme;
    const RecordSet *arts;
    int distances[C64_COLOURS][C64_COLOURS];
    GArray *glyphs;
    int *errors; // by cell, and then glyph
    bool *is_dropped;
    Favourites *favourites;
} Merger;

// Gives a layer the nearest of some colours.
static void paint_layer(const Merger *merger, const CellArt *art, Showing *showing, int layer,
                        uint32_t colours)
{
    int errors[C64_COLOURS] = {0};
    for (uint32_t left = (uint32_t)art->used; left; left &= left - 1) {
        int count = count_long_bits(art->pixels[lowest_bit(left)] & showing->pixels[layer]);
        for (uint32_t others = count ? colours : 0; others; others &= others - 1)
            errors[lowest_bit(others)] += count * merger->distances[lowest_bit(left)][lowest_bit(others)];
    }
    int best = lowest_bit(colours);
    for (; colours; colours &= colours - 1)
        best = errors[lowest_bit(colours)] < errors[best] ? lowest_bit(colours) : best;
    showing->colours[layer] = (uint8_t)best;
    showing->error += errors[best];
}

static uint32_t narrow_papers(const Scheme *scheme)
{
    uint32_t papers = 0;
    for (int bank = 0; bank * scheme->mode->codes < MAX_CHARACTERS; bank++)
        papers |= 1U << scheme->registers[bank];
    return papers;
}

static Showing show_best(const Merger *merger, const CellArt *art, Glyph glyph)
{
    const Scheme *scheme = merger->scheme;
    Showing narrow = {{~glyph, 0, 0, glyph}};
    if (scheme->mode->has_narrow_cells) {
        paint_layer(merger, art, &narrow, 0, narrow_papers(scheme));
        paint_layer(merger, art, &narrow, OWN_LAYER, scheme->narrow_inks);
    }
    if (!scheme->mode->mcm)
        return narrow;
    Showing wide = {0};
    for (int code = 0; code < LAYERS; code++) {
        wide.pixels[code] = glyph_wide_pixels(glyph, code);
        paint_layer(merger, art, &wide, code,
                    code == OWN_LAYER ? scheme->wide_inks : 1U << scheme->registers[code]);
    }
    return scheme->mode->has_narrow_cells && narrow.error < wide.error ? narrow : wide;
}

// Each pixel of this width takes the code whose colour is nearest.
static Glyph trace(const Merger *merger, const CellArt *art, const uint8_t *colours, int width)
{
    Glyph glyph = 0;
    for (int bit = 0; bit < 64; bit += width) {
        int best = 0;
        for (int code = 0, least = INT_MAX; code < 2 * width; code++) {
            int error = 0;
            for (uint32_t left = (uint32_t)art->used; left; left &= left - 1)
                error += count_long_bits(art->pixels[lowest_bit(left)] >> bit & (2U * (unsigned)width - 1)) *
                         merger->distances[lowest_bit(left)][colours[code]];
            best = error < least ? code : best;
            least = MIN(least, error);
        }
        glyph |= (Glyph)best << bit;
    }
    return glyph;
}

typedef struct {
    Glyph glyph;
    int error;
} Tracing;

static void try_tracing(const Merger *merger, const CellArt *art, const uint8_t *colours, int width,
                        Tracing *best)
{
    Glyph glyph = trace(merger, art, colours, width);
    int error = show_best(merger, art, glyph).error;
    if (error < best->error)
        *best = (Tracing){glyph, error};
}

static Glyph best_glyph(const Merger *merger, const CellArt *art)
{
    const Scheme *scheme = merger->scheme;
    Glyph exact[MAX_RENDERINGS];
    if (list_renderings(scheme, art, exact))
        return exact[0];
    const uint8_t *registers = scheme->registers;
    Tracing best = {.error = INT_MAX};
    for (int ink = 0; ink < C64_COLOURS; ink++) {
        if (scheme->mode->mcm && scheme->wide_inks >> ink & 1)
            try_tracing(merger, art, (uint8_t[]){registers[0], registers[1], registers[2], (uint8_t)ink}, 2,
                        &best);
        bool is_narrow_ink = scheme->mode->has_narrow_cells && scheme->narrow_inks >> ink & 1;
        for (uint32_t papers = is_narrow_ink ? narrow_papers(scheme) : 0; papers; papers &= papers - 1)
            try_tracing(merger, art, (uint8_t[]){(uint8_t)lowest_bit(papers), (uint8_t)ink}, 1, &best);
    }
    return best.glyph;
}

typedef struct {
    Glyph glyph;
    int uses;
} Offer;

static int commonest_first(const void *left, const void *right)
{
    return ((const Offer *)right)->uses - ((const Offer *)left)->uses;
}

// If there are too many to weigh, the commonest.
static GArray *offer_glyphs(const Merger *merger)
{
    const RecordSet *arts = merger->arts;
    g_autoptr(RecordSet) different = record_set_new(sizeof(Glyph));
    for (int cell = 0; cell < arts->count; cell++) {
        Glyph glyph = best_glyph(merger, record_set_get(arts, cell));
        int number = record_set_intern(different, &glyph);
        different->uses[number] += arts->uses[cell] - 1;
    }
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    for (int number = 0; number < different->count; number++)
        g_array_append_vals(
            offers, &(Offer){*(const Glyph *)record_set_get(different, number), different->uses[number]}, 1);
    g_array_sort(offers, commonest_first);
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    for (int at = 0; at < MIN(different->count, MAX(MOST_ERRORS / arts->count, MAX_CHARACTERS)); at++)
        g_array_append_val(glyphs, g_array_index(offers, Offer, at).glyph);
    return glyphs;
}

static const int *errors_of(const Merger *merger, int cell)
{
    return merger->errors + (size_t)cell * merger->glyphs->len;
}

// With one glyph left, it is both.
static void find_favourites(Merger *merger, int cell)
{
    const int *errors = errors_of(merger, cell);
    int first = -1;
    int second = -1;
    for (int glyph = 0; glyph < (int)merger->glyphs->len; glyph++) {
        if (merger->is_dropped[glyph])
            continue;
        bool is_best = first < 0 || errors[glyph] < errors[first];
        second = is_best ? first : second < 0 || errors[glyph] < errors[second] ? glyph : second;
        first = is_best ? glyph : first;
    }
    merger->favourites[cell][0] = first;
    merger->favourites[cell][1] = second < 0 ? first : second;
}

static void drop_least_missed(Merger *merger)
{
    g_autofree int64_t *losses = g_new0(int64_t, merger->glyphs->len);
    for (int cell = 0; cell < merger->arts->count; cell++) {
        const int *two = merger->favourites[cell];
        losses[two[0]] += (int64_t)merger->arts->uses[cell] *
                          (errors_of(merger, cell)[two[1]] - errors_of(merger, cell)[two[0]]);
    }
    int least = -1;
    for (int glyph = 0; glyph < (int)merger->glyphs->len; glyph++)
        least = !merger->is_dropped[glyph] && (least < 0 || losses[glyph] <= losses[least]) ? glyph : least;
    merger->is_dropped[least] = true;
    for (int cell = 0; cell < merger->arts->count; cell++)
        if (merger->favourites[cell][0] == least || merger->favourites[cell][1] == least)
            find_favourites(merger, cell);
}

// `numbers` are the arts of the picture's cells.
static void repaint(const Host *host, const Merger *merger, const Picture *picture, const int *numbers)
{
    Image *image = picture->indexed;
    int changed_pixels = 0;
    int changed_cells = 0;
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        Glyph glyph = g_array_index(merger->glyphs, Glyph, merger->favourites[numbers[cell]][0]);
        Showing showing = show_best(merger, record_set_get(merger->arts, numbers[cell]), glyph);
        int changed_before = changed_pixels;
        for (int bit = 0; bit < 64; bit++) {
            int layer = 0;
            while (!(showing.pixels[layer] >> bit & 1))
                layer++;
            int place = cell_pixel_place(image, cell, bit);
            changed_pixels += image->indices[place] != showing.colours[layer];
            image->indices[place] = showing.colours[layer];
            image->pixels[place] = image->palette[showing.colours[layer]];
        }
        changed_cells += changed_pixels > changed_before;
    }
    Host about = host_about(host, picture->path);
    if (changed_cells)
        host_note(&about, "--reduce changed %d %s in %d of the cells, to fit the characters", changed_pixels,
                  changed_pixels == 1 ? "pixel" : "pixels", changed_cells);
}

Plan characters_merge(const Host *host, const CharacterRules *rules, const CellList *cells,
                      const Scheme *scheme)
{
    const RecordSet *arts = cells->arts;
    const Colour *palette = ((const Picture *)cells->pictures->pdata[0])->indexed->palette;
    Merger merger = {scheme, arts};
    for (int pair = 0; pair < C64_COLOURS * C64_COLOURS; pair++)
        merger.distances[pair / C64_COLOURS][pair % C64_COLOURS] =
            colour_distance(palette[pair / C64_COLOURS], palette[pair % C64_COLOURS]) / 16 +
            (pair / C64_COLOURS != pair % C64_COLOURS);
    g_autoptr(GArray) glyphs = merger.glyphs =
        cells->given_set ? g_array_ref(cells->given_set) : offer_glyphs(&merger);
    int count = (int)glyphs->len;
    g_autofree int *errors = merger.errors = g_new(int, (size_t)arts->count * glyphs->len);
    g_autofree bool *is_dropped = merger.is_dropped = g_new(bool, count);
    g_autofree Favourites *favourites = g_new(Favourites, arts->count);
    merger.favourites = favourites;
    for (int glyph = 0; glyph < count; glyph++)
        is_dropped[glyph] = cells->given_set && (glyph >= scheme->mode->codes || rules->reserved.has[glyph]);
    for (int cell = 0; cell < arts->count; cell++) {
        for (int glyph = 0; glyph < count; glyph++)
            errors[(size_t)cell * glyphs->len + (size_t)glyph] =
                show_best(&merger, record_set_get(arts, cell), g_array_index(glyphs, Glyph, glyph)).error;
        find_favourites(&merger, cell);
    }
    for (int left = count; !cells->given_set && left > room_in(rules, scheme->mode); left--)
        drop_least_missed(&merger);

    const int *numbers = &g_array_index(cells->numbers, int, 0);
    for (guint at = 0; at < cells->pictures->len; at++) {
        const Picture *picture = cells->pictures->pdata[at];
        repaint(host, &merger, picture, numbers);
        numbers += picture->columns * picture->rows;
    }
    for (int glyph = count - 1; !cells->given_set && glyph >= 0; glyph--)
        if (is_dropped[glyph])
            g_array_remove_index(glyphs, (guint)glyph);
    return (Plan){*scheme, g_steal_pointer(&glyphs)};
}
