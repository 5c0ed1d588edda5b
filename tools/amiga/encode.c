// Placing the layer on the screen, and making its lists.
#include "tools/amiga/stages.h"

#include "tools/amiga/encode/budget.h"
#include "tools/amiga/encode/foreground.h"
#include "tools/amiga/encode/plan/planner.h"
#include "tools/amiga/encode/scroll.h"
#include "tools/amiga/encode/still.h"

// The widest layer under `width` that these options can show whatever the picture is, or 0.
static int find_widest(const Settings *settings, const SpriteLayer *layer, int width)
{
    for (width = MIN(width - 1, X_LIMIT) / SPRITE_WIDTH * SPRITE_WIDTH; width > 0; width -= SPRITE_WIDTH) {
        ScreenSetup setup;
        Pattern pattern = {0};
        if (setup_place(&setup, settings, width, layer->height, NULL))
            pattern_find(&pattern, &setup, layer_all_colour_changes(layer));
        if (pattern.columns)
            break;
    }
    return width;
}

static bool refuse_width(const Settings *settings, const SpriteLayer *layer, const GError *cause,
                         GError **error)
{
    int width = setup_shown_width(settings, layer->width);
    int widest = find_widest(settings, layer, width);
    const char *remedy = settings->scroll ? "--window" : "--scroll or --crop, or --resize";
    if (cause && widest == 0)
        return fail(error, "%s", cause->message);
    if (cause)
        return fail(error, "a layer %d px wide does not fit: %s; the widest that fits is %d px; give %s",
                    width, cause->message, widest, remedy);
    return fail(
        error,
        "a layer %d px wide is too much for the Copper with these planes, this margin and this fetch%s; "
        "the widest that fits is %d px; lower --planes%s or --margin, or give %s",
        width, layer_all_colour_changes(layer) ? ", and colours that change" : "", widest,
        settings->colour_writes ? ", --colour-writes" : "", remedy);
}

static bool add_scrolling_layer(const Host *host, const Settings *settings, Asset *asset, AmigaLayout *layout,
                                const SpriteLayer *layer, const Pattern *pattern, GError **error)
{
    bool trims = settings->channel_layout != LAYOUT_ARTICLE && !settings->colour_writes;
    g_autoptr(Columns) columns = columns_new(layer, trims, error);
    if (!columns || !scroll_add_buffers(asset, layout, layer, columns, pattern, error))
        return false;
    if (layer->width % SPRITE_WIDTH)
        host_detail(
            host,
            "the width, %d, is no multiple of 16, so the picture is stored %d times over to wrap exactly",
            layer->width, columns->count * SPRITE_WIDTH / layer->width);
    int per_buffer = settings->buffer_columns;
    return per_buffer ? columns_add_buffers(columns, per_buffer, asset, layout, error)
                      : columns_add_tiles(columns, asset, layout, error);
}

static bool add_layer(const Host *host, const Settings *settings, Asset *asset, AmigaLayout *layout,
                      const SpriteLayer *layer, const ScreenSetup *setup, GError **error)
{
    Pattern pattern;
    pattern_find(&pattern, setup, layer_all_colour_changes(layer));
    if (setup->period)
        return pattern.columns ? add_scrolling_layer(host, settings, asset, layout, layer, &pattern, error)
                               : refuse_width(settings, layer, NULL, error);
    g_autofree LinePlan *plans = plan_still_layer(layer, &pattern, settings->shared.effort);
    return plans ? still_add_buffers(asset, layout, layer, plans, setup, &pattern.timing, error)
                 : refuse_width(settings, layer, NULL, error);
}

Asset *amiga_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    g_autoptr(SpriteLayer) layer = layer_within_budget(settings, artwork->layer, error);
    if (!layer)
        return NULL;
    int colour_bottom = settings->colour_lines[0] + settings->colour_lines[1];
    if (colour_bottom > layer->height)
        return fail_null(error, "--colour-lines reaches to line %d, and the picture has %d lines",
                         colour_bottom - 1, layer->height);
    ScreenSetup setup;
    g_autoptr(GError) cause = NULL;
    if (!setup_place(&setup, settings, setup_shown_width(settings, layer->width), layer->height, &cause)) {
        refuse_width(settings, layer, cause, error);
        suggest_scale(artwork->layer_art->picture, error);
        return NULL;
    }
    AmigaLayout layout = setup_layout(&setup);
    layout.width = layer->width;
    layout.reduced = settings->shared.reduces;
    g_autoptr(Asset) asset = asset_new(settings->shared.packer);
    if (!add_layer(host, settings, asset, &layout, layer, &setup, error))
        return NULL;
    if (!foreground_add_buffers(asset, artwork->foreground, &setup, artwork->layer->clear, layer, error)) {
        blame(error, artwork->foreground ? settings->foreground : artwork->path);
        return NULL;
    }
    amiga_layout_write(&layout, asset);
    return g_steal_pointer(&asset);
}
