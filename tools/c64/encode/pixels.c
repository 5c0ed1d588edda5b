#include "tools/c64/encode/pixels.h"

#include "lib/pack/pixel/pixel.h"
#include "tools/c64/encode/quick_search.h"

enum {
    TRIAL_SHARE = 4, // the backgrounds' trials take this part of the effort
    FEWEST_SWEEPS = 4,
    RIVAL_TRIES = 1
};

static const int sweeps_for[] = {[EFFORT_FAST] = 100, [EFFORT_NORMAL] = 3000, [EFFORT_MAX] = 40000};

bool pixels_check_size(const Packer *packer, int columns, int rows, GError **error)
{
    return (columns == PIXEL_COLUMNS && rows <= PIXEL_MAX_ROWS) ||
           fail(error,
                "the picture is %dx%d, and --packer %s takes one that is 320 wide and at most %d high; make "
                "it so "
                "with --crop, --resize or --place",
                8 * columns, 8 * rows, packer->name, 8 * PIXEL_MAX_ROWS);
}

static Arrangement try_grid(const Host *host, const Packer *packer, const CellGrid *grid, int sweeps,
                            bool is_last)
{
    ColourOrder numeric;
    order_parse("", &numeric, NULL);
    uint8_t *data = order_apply(grid, &numeric);
    // The other packer places the colours itself.
    if (packer == &pixel_quick_packer)
        quick_search(host, grid, sweeps, is_last, data);
    return (Arrangement){grid, data};
}

static int packed_size(const Packer *packer, Arrangement arrangement)
{
    g_autoptr(GBytes) plain = g_bytes_new(arrangement.data, (size_t)arrangement.grid->size);
    g_autoptr(GBytes) packed = packer->pack(plain, NULL);
    return (int)g_bytes_get_size(packed);
}

// Tiles and ordered dither repeat from farther away than a pixel's neighbours.
static void note_if_beaten(const Host *host, const Packer *packer, Arrangement arrangement)
{
    Arrangement rival = start_find(arrangement.grid, zx0_packer.cost_model, RIVAL_TRIES, host->threads);
    g_free(rival.data);
    int size = packed_size(packer, arrangement);
    if (rival.bits / 8 < size)
        host_note(host, "--packer %s takes %d bytes, and the default, zx0, would take at most about %d",
                  packer->name, size, rival.bits / 8);
}

Arrangement pixels_arrange(const Host *host, const SharedSettings *settings, CellGrid *const *grids,
                           int grid_count)
{
    int sweeps = sweeps_for[settings->effort];
    int best = 0;
    int least = INT_MAX;
    for (int at = 0; grid_count > 1 && at < grid_count; at++) {
        Arrangement trial = try_grid(host, settings->packer, grids[at],
                                     MAX(sweeps / TRIAL_SHARE / grid_count, FEWEST_SWEEPS), false);
        int size = packed_size(settings->packer, trial);
        g_free(trial.data);
        best = size < least ? at : best;
        least = MIN(least, size);
    }
    Arrangement result = try_grid(host, settings->packer, grids[best], sweeps, true);
    note_if_beaten(host, settings->packer, result);
    return result;
}
