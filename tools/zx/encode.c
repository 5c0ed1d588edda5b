// From a scene to an asset's banks.
#include "tools/zx/stages.h"

#include "tools/zx/encode/path.h"
#include "tools/zx/encode/tables/tables.h"
#include "tools/zx/players.h"

// The manifest lists the sources in this order.
static SourceNumbers number_sources(const Settings *settings)
{
    SourceNumbers sources = {.is_one_map = is_one_map(settings)};
    for (int layer = 0; layer < LAYERS; layer++) {
        bool has_file = sources.is_one_map ? layer == BACK : settings->layers[layer] != NULL;
        sources.layers[layer] = has_file ? sources.count++ : NO_SOURCE;
    }
    sources.path = settings->path ? sources.count++ : NO_SOURCE;
    sources.attributes = settings->attributes_are_file ? sources.count++ : NO_SOURCE;
    return sources;
}

static void describe_interface(const Assembly *renderer, Layout *layout)
{
    for (int entry = 0; entry < INTERFACE_ENTRIES; entry++) {
        g_autofree char *label = g_strconcat("zx_", interface_names[entry], NULL);
        layout->interface[entry] = assembly_symbol(renderer, label);
    }
    layout->renderer_end = renderer->origin + (int)renderer->bytes->len;
}

static bool fill_banks(const Host *host, const Artwork *artwork, Banks *banks, Layout *layout, GError **error)
{
    // The draft has the renderer's size and labels, but not yet the addresses of what follows it.
    g_autoptr(Assembly) draft = renderer_assemble(layout, error);
    if (!draft)
        return false;
    describe_interface(draft, layout);
    banks->end[ZX_CODE_BANK] = (int)draft->bytes->len;
    if (layout->attribute == ATTRIBUTES_FROM_FILE)
        layout->attribute_map = banks_append(banks, ZX_CODE_BANK, artwork->attributes, ZX_ATTRIBUTE_BYTES);
    if (artwork->path ? !path_build(artwork->scene, artwork->path, draft, banks, layout, error)
                      : !tables_build(host, artwork->scene, draft, banks, layout, error))
        return false;
    g_autoptr(Assembly) renderer = renderer_assemble(layout, error);
    if (renderer)
        banks_put(banks, ZX_CODE_BANK * ZX_BANK_BYTES, renderer->bytes->data, renderer->bytes->len);
    return renderer != NULL;
}

static Layout outline_layout(const Settings *settings, const Artwork *artwork)
{
    Layout layout = {
        .sources = number_sources(settings),
        .machine = settings->machine,
        .renderer = artwork->path ? RENDERER_PATH : settings->renderer,
        .double_buffer = settings->double_buffer,
        .attribute = settings->attributes_are_file ? ATTRIBUTES_FROM_FILE : artwork->attributes[0],
        .border = zx_paper(artwork->attributes[0]),
    };
    memcpy(layout.axes, artwork->scene->axes, sizeof layout.axes);
    return layout;
}

bool zx_has_room(const Host *host, const Settings *settings, const Artwork *artwork)
{
    Layout layout = outline_layout(settings, artwork);
    g_autofree Banks *banks = banks_new(layout.machine, layout.double_buffer);
    return fill_banks(host, artwork, banks, &layout, NULL);
}

Asset *zx_encode(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Layout layout = outline_layout(settings, artwork);
    g_autoptr(Asset) asset = asset_new(settings->shared.packer);
    g_autofree Banks *banks = banks_new(layout.machine, layout.double_buffer);
    if (!fill_banks(host, artwork, banks, &layout, error)) {
        if (artwork->arts[BACK])
            suggest_scale(artwork->arts[BACK]->picture, error);
        return NULL;
    }
    if (!banks_add_to_asset(banks, asset, &layout, host->threads, error))
        return NULL;
    layout_write(layout, asset);
    if (layout.renderer == RENDERER_SPANS && layout.compiled_tiles < layout.tiles)
        host_detail(host, "%d of the %d tiles stay as data, for want of room, and draw at half the speed",
                    layout.tiles - layout.compiled_tiles, layout.tiles);
    return g_steal_pointer(&asset);
}
