#include "lib/reduce/fit/canvas.h"

#include "lib/bits.h"
#include "lib/memory.h"
#include "lib/palette.h"

enum {
    MOST_PLANES = 24
};

static size_t plane_bytes(const Canvas *canvas)
{
    return sizeof(float) * (size_t)canvas->stride * (size_t)(canvas->height + 2 * CANVAS_MARGIN + 1);
}

void *canvas_new_plane(Canvas *canvas)
{
    void *plane = g_malloc0(plane_bytes(canvas));
    g_ptr_array_add(canvas->planes, plane);
    return plane;
}

static Tone *measure_palette(const ColourRules *rules, const float *table)
{
    Tone *palette = g_new(Tone, (size_t)rules->palette_size);
    for (Tone *tone = palette; tone < palette + rules->palette_size; tone++) {
        light_of_colour(table, rules->palette[tone - palette], tone->light);
        Floats all = light_response((Floats){tone->light[0], tone->light[1], tone->light[2]});
        Floats lab[CHANNELS];
        oppose((Floats[]){floats_of(all[0]), floats_of(all[1]), floats_of(all[2])}, lab);
        for (int channel = 0; channel < CHANNELS; channel++)
            tone->lab[channel] = lab[channel][0];
    }
    return palette;
}

// The two colours whose light a wide pixel gets. A blend would give undithered art new colours along its
// edges, so there it takes the half that stands out more from the pixels on either side, which keeps thin
// lines.
static void find_halves(const Canvas *canvas, const Colour *line, int x, int width, Colour halves[2])
{
    halves[0] = line[x];
    halves[1] = line[MIN(x + canvas->rules->pixel_width, width) - 1];
    int kept = is_half_opaque(halves[0]) ? 0 : 1;
    if (is_half_opaque(halves[0]) && is_half_opaque(halves[1])) {
        if (canvas->dither != DITHER_NONE || halves[0] == halves[1])
            return;
        Colour before = line[MAX(x - 1, 0)];
        Colour after = line[MIN(x + 2, width - 1)];
        int lone[2];
        for (int half = 0; half < 2; half++)
            lone[half] = MIN(colour_distance(halves[half], before), colour_distance(halves[half], after));
        kept = lone[0] != lone[1] ? lone[1] > lone[0]
                                  : colour_brightness(halves[1]) < colour_brightness(halves[0]);
    }
    halves[!kept] = halves[kept];
}

static void measure_line(Canvas *canvas, const Image *picture, int y, const float *table)
{
    int first = canvas_at(canvas, 0, y);
    for (int x = 0; x < canvas->width; x++) {
        Colour halves[2];
        find_halves(canvas, picture->pixels + y * picture->width, x * canvas->rules->pixel_width,
                    picture->width, halves);
        if (!is_half_opaque(halves[0]))
            continue;
        float light[2][CHANNELS];
        light_of_colour(table, halves[0], light[0]);
        light_of_colour(table, halves[1], light[1]);
        for (int channel = 0; channel < CHANNELS; channel++)
            canvas->light[channel][first + x] = (light[0][channel] + light[1][channel]) / 2;
        canvas->allowed[first + x] = UINT16_MAX;
    }
    for (int at = first; at < first + canvas->width; at += FLOAT_LANES) {
        Floats response[CHANNELS];
        Floats lab[CHANNELS];
        for (int channel = 0; channel < CHANNELS; channel++)
            response[channel] = light_response(floats_load(canvas->light[channel] + at));
        oppose(response, lab);
        for (int channel = 0; channel < CHANNELS; channel++)
            floats_store(canvas->lab[channel] + at, lab[channel]);
    }
}

Canvas *canvas_new(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                   GError **error)
{
    int width = (picture->width + rules->pixel_width - 1) / rules->pixel_width;
    int stride = (width + FLOAT_LANES - 1) / FLOAT_LANES * FLOAT_LANES + 2 * CANVAS_MARGIN;
    Canvas start = {rules, dither, effort, NULL, width, picture->height, stride};
    if (!memory_check(MOST_PLANES, plane_bytes(&start), error))
        return NULL;
    Canvas *canvas = g_memdup2(&start, sizeof start);
    if (rules->cell_width) {
        canvas->cell_width = rules->cell_width / rules->pixel_width;
        canvas->columns = (width + canvas->cell_width - 1) / canvas->cell_width;
        canvas->rows = (canvas->height + rules->cell_height - 1) / rules->cell_height;
        canvas->own = g_new0(uint16_t, (size_t)(canvas->columns * canvas->rows));
    }
    canvas->planes = g_ptr_array_new_with_free_func(g_free);
    for (int channel = 0; channel < CHANNELS; channel++) {
        canvas->light[channel] = canvas_new_plane(canvas);
        canvas->lab[channel] = canvas_new_plane(canvas);
    }
    canvas->allowed = canvas_new_plane(canvas);
    canvas->shown = canvas_new_plane(canvas);
    canvas->lines = g_new0(InkSet, (size_t)canvas->height);
    memcpy(canvas->shared, rules->given, sizeof canvas->shared);

    float table[256];
    light_tabulate(table);
    canvas->palette = measure_palette(rules, table);
    for (int y = 0; y < canvas->height; y++)
        measure_line(canvas, picture, y, table);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_ptr_array_unref(canvas->planes);
    g_free(canvas->palette);
    g_free(canvas->lines);
    g_free(canvas->own);
    g_free(canvas);
}

void canvas_allow(Canvas *canvas, Rect area, int32_t inks)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        int32_t *allowed = canvas->allowed + canvas_at(canvas, area.x, y);
        for (int x = 0; x < area.width; x++)
            allowed[x] = allowed[x] ? inks : 0;
    }
}

Image *canvas_picture(const Canvas *canvas, const Image *art, GError **error)
{
    Image *picture = repainted_picture_new(art, canvas->rules, error);
    for (int y = 0; picture && y < picture->height; y++) {
        const int32_t *shown = canvas->shown + canvas_at(canvas, 0, y);
        for (int x = 0; x < picture->width; x++) {
            uint32_t bit = (uint32_t)shown[x >> (canvas->rules->pixel_width - 1)];
            if (bit)
                repainted_picture_set(picture, canvas->rules, y * picture->width + x,
                                      canvas->lines[y].entries[lowest_bit(bit)]);
        }
    }
    return picture;
}
