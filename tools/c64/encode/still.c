#include "tools/c64/encode/still.h"

#include "lib/memory.h"
#include "tools/c64/encode/background.h"
#include "tools/c64/encode/moves.h"
#include "tools/c64/encode/pixels.h"
#include "tools/c64/layout.h"

static const struct {
    int start_tries, order_tries;
    Schedule schedule;
} efforts[] = {
    [EFFORT_FAST] = {6, 16, {260, 50, 4}},
    [EFFORT_NORMAL] = {24, 128, {2900, 85, 6}},
    [EFFORT_MAX] = {128, 1024, {110000, 100, 12}},
};

typedef struct {
    const Picture *picture;
    const Settings *settings;
    StillLayout layout; // but for the background
} StillEncoding;

static Asset *empty_asset(const StillEncoding *encoding, int background)
{
    StillLayout layout = encoding->layout;
    layout.background = background;
    Asset *asset = asset_new(encoding->settings->shared.packer);
    asset_set_palette(asset, encoding->picture->indexed->palette, C64_COLOURS);
    still_layout_write(&layout, asset);
    return asset;
}

static Asset *asset_of(const StillEncoding *encoding, const uint8_t *data, GError **error)
{
    const C64Layout *parts = &encoding->layout.parts;
    g_autoptr(Asset) asset =
        empty_asset(encoding, parts->background == C64_ABSENT ? 0 : data[parts->background] & 15);
    g_autoptr(GBytes) raw = g_bytes_new(data, (size_t)parts->size);
    return asset_add_raw(asset, "picture", raw, error) ? g_steal_pointer(&asset) : NULL;
}

// A background that the picture does not show can pack best, as it leaves only three codes. One such is
// enough. With nothing to search by, the lowest is taken, which does not depend on the rest of a tile set.
static GPtrArray *grids_for(const StillEncoding *encoding, Fit fit)
{
    const Image *picture = encoding->picture->indexed;
    uint32_t shown = 0;
    for (int at = 0; at < picture->width * picture->height; at++)
        shown |= 1U << picture->indices[at];
    uint32_t unseen = fit.backgrounds & ~shown;
    uint32_t backgrounds = (fit.backgrounds & shown) | (unseen & (~unseen + 1));
    if (encoding->settings->ordering.kind == ORDER_GIVEN)
        backgrounds = 1U << lowest_bit(fit.backgrounds);
    GPtrArray *grids = g_ptr_array_new_with_free_func((GDestroyNotify)grid_free);
    for (; backgrounds; backgrounds &= backgrounds - 1)
        g_ptr_array_add(grids, grid_new(picture, &encoding->settings->rules, fit.mode,
                                        lowest_bit(backgrounds), encoding->settings->by_columns));
    return grids;
}

// A C64 file's own arrangement, if the settings allow it.
typedef struct {
    CellGrid *grid;
    GBytes *bytes;
} NativeArrangement;

static void native_arrangement_clear(NativeArrangement *native)
{
    g_clear_pointer(&native->grid, grid_free);
    g_clear_pointer(&native->bytes, g_bytes_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeArrangement, native_arrangement_clear)

static NativeArrangement native_arrangement(const StillEncoding *encoding, Fit fit)
{
    NativeArrangement native = {0};
    const C64Bitmap *own = encoding->picture->native ? encoding->picture->native->picture : NULL;
    if (!own || encoding->settings->ordering.kind != ORDER_FREE || own->mode != fit.mode ||
        own->columns != encoding->layout.columns || own->rows != encoding->layout.rows ||
        !(fit.backgrounds >> (own->background & 15) & 1))
        return native;
    native.grid = grid_new(encoding->picture->indexed, &encoding->settings->rules, fit.mode,
                           own->background & 15, encoding->settings->by_columns);
    native.bytes = c64_bitmap_scatter(own, &encoding->layout.parts);
    if (!grid_is_obeyed(native.grid, g_bytes_get_data(native.bytes, NULL)))
        native_arrangement_clear(&native);
    return native;
}

// Starts from the file's arrangement instead, if that is cheaper once its unseen nibbles are cleared.
static void consider_native(const StillEncoding *encoding, const NativeArrangement *native,
                            Arrangement *start)
{
    const CellGrid *grid = native->grid;
    g_autofree uint8_t *data = g_memdup2(g_bytes_get_data(native->bytes, NULL), (size_t)grid->size);
    const C64Layout *parts = &encoding->layout.parts;
    for (int place = parts->by_columns ? parts->background : parts->colour;
         place != C64_ABSENT && place < grid->size; place++)
        data[place] &= 15;
    int bits = estimate_bits(encoding->settings->shared.packer->cost_model, data, grid->size);
    if (bits < start->bits) {
        g_free(start->data);
        *start = (Arrangement){grid, g_steal_pointer(&data), bits};
    }
}

static Schedule schedule_for(const Host *host, Effort effort, int cells)
{
    Schedule schedule = efforts[effort].schedule;
    // Work costs more in a large picture, which has more matches to look at and fits the cache less well.
    int screens = MAX(cells / (C64_SCREEN_COLUMNS * C64_SCREEN_ROWS), 1);
    schedule.work_per_site = schedule.work_per_site * 8 / (8 + highest_bit((uint32_t)screens));
    schedule.threads = host->threads;
    schedule.listener = host;
    return schedule;
}

static uint8_t *arrange(const Host *host, const StillEncoding *encoding, const GPtrArray *candidates,
                        const NativeArrangement *native)
{
    const Settings *settings = encoding->settings;
    const CostModel *model = settings->shared.packer->cost_model;
    CellGrid *const *grids = (CellGrid *const *)candidates->pdata;
    if (settings->ordering.kind == ORDER_GIVEN)
        return order_apply(grids[0], &settings->ordering.colours);
    if (settings->ordering.kind == ORDER_BEST_FIXED)
        return order_find(grids, (int)candidates->len, model, efforts[settings->shared.effort].order_tries)
            .data;
    if (settings->shared.packer->codes_pixels)
        return pixels_arrange(host, &settings->shared, grids, (int)candidates->len).data;

    Schedule schedule = schedule_for(host, settings->shared.effort, grids[0]->count);
    Arrangement start = background_find(grids, (int)candidates->len, model,
                                        efforts[settings->shared.effort].start_tries, schedule);
    if (native->grid)
        consider_native(encoding, native, &start);
    cells_anneal(start.grid, model, &schedule, MAX_CHAINS, start.data);
    return start.data;
}

static size_t packed_size(const Asset *asset)
{
    return g_bytes_get_size(asset_buffer(asset, 0)->packed);
}

static StillEncoding encoding_for(const Settings *settings, const Picture *picture, Fit fit)
{
    StillLayout layout = {
        picture->columns, picture->rows, fit.mode,
        c64_layout_in_order(picture->columns * picture->rows, fit.mode, settings->by_columns),
        .border = settings->border == NO_BORDER ? MAX(picture->border, 0) : settings->border};
    return (StillEncoding){picture, settings, layout};
}

Asset *still_outline(const Settings *settings, const Picture *picture, Fit fit)
{
    StillEncoding encoding = encoding_for(settings, picture, fit);
    return empty_asset(&encoding, 0);
}

Asset *still_encode(const Host *host, const Settings *settings, const Picture *picture, Fit fit,
                    GError **error)
{
    StillEncoding encoding = encoding_for(settings, picture, fit);
    if (!memory_check((size_t)encoding.layout.parts.size, SEARCH_MEMORY_PER_BYTE, error))
        return NULL;

    g_autoptr(GPtrArray) grids = grids_for(&encoding, fit);
    g_auto(NativeArrangement) native = native_arrangement(&encoding, fit);
    g_autofree uint8_t *data = arrange(host, &encoding, grids, &native);
    g_autoptr(Asset) asset = asset_of(&encoding, data, error);
    if (!asset || !native.grid)
        return g_steal_pointer(&asset);
    // A C64 file never comes out larger than it went in.
    g_autoptr(Asset) unchanged = asset_of(&encoding, g_bytes_get_data(native.bytes, NULL), error);
    return unchanged && packed_size(asset) <= packed_size(unchanged) ? g_steal_pointer(&asset)
                                                                     : g_steal_pointer(&unchanged);
}
