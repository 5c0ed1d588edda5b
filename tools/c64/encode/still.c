#include "tools/c64/encode/still.h"

#include "formats/bytes.h"
#include "lib/memory.h"
#include "tools/c64/bundle.h"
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
    [EFFORT_MAX] = {128, 1024, {48000, 100, 12}},
};

typedef struct {
    const Picture *picture;
    const Settings *settings;
    StillLayout layout; // but for the background
    C64Layout searched; // the bytes as the packer will get them
    bool backwards;     // the search has those from the last one on
} StillEncoding;

static CellGrid *grid_for(const StillEncoding *encoding, int background)
{
    return grid_new(encoding->picture->indexed, &encoding->settings->rules, encoding->layout.mode, background,
                    &encoding->searched, encoding->backwards);
}

static Asset *empty_asset(const StillEncoding *encoding, int background)
{
    StillLayout layout = encoding->layout;
    layout.background = background;
    Asset *asset = asset_new(encoding->settings->shared.packer);
    asset_set_palette(asset, encoding->picture->indexed->palette, C64_COLOURS);
    still_layout_write(&layout, asset);
    return asset;
}

static Asset *asset_of(const StillEncoding *encoding, const C64Bitmap *bitmap, GError **error)
{
    g_autoptr(Asset) asset = empty_asset(encoding, bitmap->background & 15);
    g_autoptr(GBytes) raw = c64_bitmap_scatter(bitmap, &encoding->layout.parts);
    return asset_add_raw(asset, "picture", raw, error) ? g_steal_pointer(&asset) : NULL;
}

// Uses up the arrangement.
static C64Bitmap *bitmap_of(const StillEncoding *encoding, Arrangement arrangement, GError **error)
{
    g_autofree uint8_t *data = arrangement.data;
    C64Bitmap *bitmap =
        c64_bitmap_new(encoding->layout.columns, encoding->layout.rows, encoding->layout.mode, error);
    if (!bitmap)
        return NULL;
    if (encoding->backwards)
        reverse_bytes(data, encoding->searched.size);
    bitmap->background = (uint8_t)arrangement.grid->background;
    c64_bitmap_gather(bitmap, &encoding->searched, data);
    return bitmap;
}

// A C64 file's bytes as the search would have them, with their unseen nibbles cleared.
static uint8_t *searched_bytes_of(const StillEncoding *encoding, const C64Bitmap *bitmap)
{
    const C64Layout *parts = &encoding->searched;
    size_t size = 0;
    uint8_t *data = g_bytes_unref_to_data(c64_bitmap_scatter(bitmap, parts), &size);
    bool has_spare_nibbles = parts->colour != C64_ABSENT && !c64_layout_has_pairs(parts);
    for (int cell = 0; has_spare_nibbles && cell < bitmap->columns * bitmap->rows; cell++)
        data[parts->colour + cell] &= 15;
    if (parts->background != C64_ABSENT)
        data[parts->background] &= 15;
    if (encoding->backwards)
        reverse_bytes(data, parts->size);
    return data;
}

// A background that the picture does not show can pack best, as it leaves only three codes. One such is
// enough.
uint32_t backgrounds_to_try(const Image *picture, Fit fit)
{
    uint32_t shown = 0;
    for (int at = 0; at < picture->width * picture->height; at++)
        shown |= 1U << picture->indices[at];
    uint32_t unseen = fit.backgrounds & ~shown;
    return (fit.backgrounds & shown) | (unseen & (~unseen + 1));
}

// With nothing to search by, the lowest is taken, which does not depend on the rest of a tile set.
static GPtrArray *grids_for(const StillEncoding *encoding, Fit fit)
{
    uint32_t backgrounds = backgrounds_to_try(encoding->picture->indexed, fit);
    if (encoding->settings->ordering.kind == ORDER_GIVEN)
        backgrounds = 1U << lowest_bit(fit.backgrounds);
    GPtrArray *grids = g_ptr_array_new_with_free_func((GDestroyNotify)grid_free);
    for (; backgrounds; backgrounds &= backgrounds - 1)
        g_ptr_array_add(grids, grid_for(encoding, lowest_bit(backgrounds)));
    return grids;
}

// A C64 file's own arrangement, if the settings allow it.
typedef struct {
    CellGrid *grid;
    uint8_t *data;
} NativeArrangement;

static void native_arrangement_clear(NativeArrangement *native)
{
    g_clear_pointer(&native->grid, grid_free);
    g_clear_pointer(&native->data, g_free);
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
    native.grid = grid_for(encoding, own->background & 15);
    native.data = searched_bytes_of(encoding, own);
    if (!grid_is_obeyed(native.grid, native.data))
        native_arrangement_clear(&native);
    return native;
}

// Starts from the file's arrangement instead, if that is cheaper.
static void consider_native(const StillEncoding *encoding, const NativeArrangement *native,
                            Arrangement *start)
{
    const CellGrid *grid = native->grid;
    int bits = estimate_bits(encoding->settings->shared.packer->cost_model, native->data, grid->size);
    if (bits < start->bits) {
        g_free(start->data);
        *start = (Arrangement){grid, g_memdup2(native->data, (size_t)grid->size), bits};
    }
}

int bitmap_start_tries(Effort effort)
{
    return efforts[effort].start_tries;
}

Schedule bitmap_schedule(const Host *host, const SharedSettings *shared, int cells)
{
    Schedule schedule = efforts[shared->effort].schedule;
    // Work costs less under Sparkle, whose matches are all near.
    if (shared->packer == &sparkle_packer)
        schedule.work_per_site += schedule.work_per_site / 3;
    // Work costs more in a large picture, which has more matches to look at and fits the cache less well.
    int screens = MAX(cells / C64_SCREEN_CELLS, 1);
    schedule.work_per_site = schedule.work_per_site * 8 / (8 + highest_bit((uint32_t)screens));
    schedule.threads = host->threads;
    schedule.listener = host;
    return schedule;
}

static Arrangement arrange(const Host *host, const StillEncoding *encoding, const GPtrArray *candidates,
                           const NativeArrangement *native)
{
    const Settings *settings = encoding->settings;
    const CostModel *model = settings->shared.packer->cost_model;
    CellGrid *const *grids = (CellGrid *const *)candidates->pdata;
    if (settings->ordering.kind == ORDER_GIVEN)
        return (Arrangement){grids[0], order_apply(grids[0], &settings->ordering.colours)};
    if (settings->ordering.kind == ORDER_BEST_FIXED)
        return order_find(grids, (int)candidates->len, model, efforts[settings->shared.effort].order_tries);
    if (settings->shared.packer->codes_pixels)
        return pixels_arrange(host, &settings->shared, grids, (int)candidates->len);

    Schedule schedule = bitmap_schedule(host, &settings->shared, grids[0]->count);
    Arrangement start = background_find(grids, (int)candidates->len, model,
                                        efforts[settings->shared.effort].start_tries, schedule);
    if (native->grid)
        consider_native(encoding, native, &start);
    cells_anneal(start.grid, model, &schedule, MAX_CHAINS, start.data);
    return start;
}

static size_t packed_size(const Asset *asset)
{
    const Buffer *buffer = asset_buffer(asset, 0);
    return asset->packer->predict ? (size_t)bundle_predict(asset, buffer) : g_bytes_get_size(buffer->packed);
}

static StillEncoding encoding_for(const Settings *settings, const Picture *picture, Fit fit)
{
    StillLayout layout = {
        picture->columns,
        picture->rows,
        fit.mode,
        c64_layout_in_order(picture->columns * picture->rows, fit.mode, settings->by_columns),
        .border = MAX(picture_border(picture, settings->border), 0),
        .addresses = addresses_in_mode(settings->addresses, fit.mode)};
    const Packer *packer = settings->shared.packer;
    return (StillEncoding){picture, settings, layout, bundle_layout(&layout, packer),
                           packer->cost_model && packer->cost_model->backwards};
}

Asset *still_outline(const Settings *settings, const Picture *picture, Fit fit)
{
    StillEncoding encoding = encoding_for(settings, picture, fit);
    return empty_asset(&encoding, 0);
}

C64Bitmap *still_arrange(const Host *host, const Settings *settings, const Picture *picture, Fit fit,
                         GError **error)
{
    StillEncoding encoding = encoding_for(settings, picture, fit);
    if (!memory_check((size_t)encoding.layout.parts.size, SEARCH_MEMORY_PER_BYTE, error))
        return NULL;
    g_autoptr(GPtrArray) grids = grids_for(&encoding, fit);
    return bitmap_of(&encoding, arrange(host, &encoding, grids, &(NativeArrangement){0}), error);
}

Asset *still_encode(const Host *host, const Settings *settings, const Picture *picture, Fit fit,
                    GError **error)
{
    StillEncoding encoding = encoding_for(settings, picture, fit);
    if (!addresses_check(&encoding.layout.addresses, picture->columns * picture->rows,
                         settings->shared.packer == &sparkle_packer, error) ||
        !memory_check((size_t)encoding.layout.parts.size, SEARCH_MEMORY_PER_BYTE, error))
        return NULL;

    g_autoptr(GPtrArray) grids = grids_for(&encoding, fit);
    g_auto(NativeArrangement) native = native_arrangement(&encoding, fit);
    g_autoptr(C64Bitmap) bitmap = bitmap_of(&encoding, arrange(host, &encoding, grids, &native), error);
    g_autoptr(Asset) asset = bitmap ? asset_of(&encoding, bitmap, error) : NULL;
    if (!asset || !native.grid)
        return g_steal_pointer(&asset);
    // A C64 file never comes out larger than it went in.
    g_autoptr(Asset) unchanged = asset_of(&encoding, picture->native->picture, error);
    return unchanged && packed_size(asset) <= packed_size(unchanged) ? g_steal_pointer(&asset)
                                                                     : g_steal_pointer(&unchanged);
}
