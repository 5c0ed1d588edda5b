#include "tools/c64/encode/pixels.h"

#include "lib/pack/pixel/pixel.h"
#include "tools/c64/encode/quick_search.h"

enum {
    TRIAL_SHARE = 4, // the backgrounds' trials take this part of the effort
    FEWEST_SWEEPS = 4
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

static size_t trial_size(const Host *host, const Packer *packer, const CellGrid *grid, int sweeps)
{
    g_autoptr(GBytes) plain =
        g_bytes_new_take(try_grid(host, packer, grid, sweeps, false).data, (size_t)grid->size);
    g_autoptr(GBytes) packed = packer->pack(plain, NULL);
    return g_bytes_get_size(packed);
}

Arrangement pixels_arrange(const Host *host, const SharedSettings *settings, CellGrid *const *grids,
                           int grid_count)
{
    int sweeps = sweeps_for[settings->effort];
    int best = 0;
    size_t least = SIZE_MAX;
    for (int at = 0; grid_count > 1 && at < grid_count; at++) {
        size_t size = trial_size(host, settings->packer, grids[at],
                                 MAX(sweeps / TRIAL_SHARE / grid_count, FEWEST_SWEEPS));
        best = size < least ? at : best;
        least = MIN(least, size);
    }
    return try_grid(host, settings->packer, grids[best], sweeps, true);
}
