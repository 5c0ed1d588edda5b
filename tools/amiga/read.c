// Reading the layer's picture and the foreground's.
#include "tools/amiga/stages.h"

#include "formats/import.h"
#include "tools/amiga/setup.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 256
};

// What --place puts the layer on. One that scrolls keeps its width, so that it wraps without a gap.
static Size screen_size(const Settings *settings)
{
    Rect window = settings->window;
    int width = (window.width == UNSET ? SCREEN_WIDTH : window.width) - settings->position[0];
    return (Size){settings->scroll ? 0 : width,
                  (window.height == UNSET ? SCREEN_HEIGHT : window.height) - settings->position[1]};
}

static Size window_size(const Settings *settings, const Art *layer)
{
    Rect window = setup_window(settings, setup_shown_width(settings, layer->width), layer->height);
    return (Size){window.width, window.height};
}

static Art *read_art(const Host *host, const Settings *settings, const Artwork *artwork, bool is_foreground,
                     GError **error)
{
    Import import = is_foreground ? settings->foreground_import : settings->shared.import;
    import.guess = GUESS_INDEX_0;
    import.rounds_alpha = settings->shared.reduces;
    import.has_many_colours = true;
    import.backdrop.size = is_foreground ? window_size(settings, artwork->layer_art) : screen_size(settings);
    import.option_prefix = is_foreground ? "foreground-" : NULL;
    import.ground_option =
        is_foreground || settings->overlay || settings->colour0 != UNSET ? NULL : "--colour0";
    return import_art(host, is_foreground ? settings->foreground : artwork->path, &import, error);
}

Artwork *amiga_read(const Host *host, const Settings *settings, const GPtrArray *sources, GError **error)
{
    const char *path = sources->pdata[0];
    Artwork *artwork = g_new(Artwork, 1);
    *artwork = (Artwork){path};
    artwork->layer_art = read_art(host, settings, artwork, false, error);
    bool wants_foreground = artwork->layer_art && file_is_known(settings->foreground);
    if (wants_foreground)
        artwork->foreground_art = read_art(host, settings, artwork, true, error);
    if (wants_foreground ? artwork->foreground_art : artwork->layer_art)
        return artwork;
    amiga_free_artwork(artwork);
    return NULL;
}

bool amiga_recall(Settings *settings, const Asset *asset, const GPtrArray *sources, GError **error)
{
    AmigaLayout layout;
    if (!amiga_layout_read(&layout, asset, error))
        return false;
    settings->shared.reduces |= layout.reduced;
    settings->scroll = layout.period != 0;
    settings->window = amiga_layout_window(&layout);
    return sources_expect(sources, 1, error);
}

void amiga_free_artwork(Artwork *artwork)
{
    g_clear_pointer(&artwork->layer_art, art_free);
    g_clear_pointer(&artwork->foreground_art, art_free);
    g_clear_pointer(&artwork->layer, ink_picture_free);
    g_clear_pointer(&artwork->foreground, ink_picture_free);
    g_free(artwork);
}
