#include "tools/amiga/encode/budget.h"

#include "tools/amiga/encode/plan/pattern.h"

bool has_time_for(const Settings *settings, Size picture, unsigned changes)
{
    ScreenSetup setup;
    Pattern pattern = {0};
    if (setup_place(&setup, settings, setup_shown_width(settings, picture.width), picture.height, NULL))
        pattern_find(&pattern, &setup, changes);
    return pattern.columns != 0;
}

SpriteLayer *layer_within_budget(const Settings *settings, const InkPicture *picture, GError **error)
{
    for (int changing = LINE_COLOURS; changing > 0; changing--) {
        g_autoptr(SpriteLayer) layer = layer_new(picture, changing, error);
        unsigned changes = layer ? layer_all_colour_changes(layer) : 0;
        if (!changes || has_time_for(settings, (Size){picture->width, picture->height}, changes))
            return g_steal_pointer(&layer);
    }
    return layer_new(picture, LINE_COLOURS, error);
}
