// Fitting a picture: an estimate chooses the colours, and then the pixels get theirs. The search goes on to
// try other colours for each cell, between passes over the pixels.
#include "lib/reduce/fit/fit.h"

#include "lib/flatness.h"
#include "lib/reduce/fit/choose.h"
#include "lib/reduce/fit/flat.h"
#include "lib/reduce/fit/pattern.h"
#include "lib/reduce/fit/search.h"

// `cells` is NULL if there are none.
static void search(Canvas *canvas, const PartSamples *cells)
{
    static const int rounds[] = {[EFFORT_FAST] = 1, [EFFORT_NORMAL] = 4, [EFFORT_MAX] = 8};
    Eye eye;
    eye_init(&eye, canvas);
    search_pixels(&eye, 1);
    g_autofree bool *is_settled = g_new0(bool, (size_t)(canvas->columns * canvas->rows) + 1);
    for (int round = 0; round < rounds[canvas->effort]; round++) {
        if (round % 2 == 0)
            eye_adapt(&eye);
        if (cells)
            search_cells(&eye, cells, is_settled);
        search_pixels(&eye, 1);
    }
    search_pixels(&eye, 2 * rounds[canvas->effort]);
}

static void show(Canvas *canvas, const PartSamples *cells)
{
    (canvas->dither == DITHER_ORDERED ? show_ordered : show_nearest)(canvas);
    if (canvas->dither == DITHER_SEARCH)
        search(canvas, cells);
}

Image *KERNEL(fit_picture)(const Image *picture, const ColourRules *rules, Dither dither, Effort effort,
                           GError **error)
{
    Canvas *canvas = canvas_new(picture, rules, dither, effort, error);
    if (!canvas)
        return NULL;
    if (rules->cell_width) {
        if (dither == DITHER_NONE && image_is_flat(picture))
            flat_recolour(canvas);
        g_auto(PartSamples) cells = samples_gather(canvas, canvas->cell_width, rules->cell_height);
        choose_for_cells(canvas, &cells);
        show(canvas, &cells);
    } else {
        choose_for_picture(canvas);
        if (rules->changing_colours)
            choose_for_lines(canvas);
        show(canvas, NULL);
    }
    Image *fitted = canvas_picture(canvas, picture, error);
    canvas_free(canvas);
    return fitted;
}
