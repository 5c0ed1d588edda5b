#include "tools/c64/stages.h"

#include "tools/c64/model/characters.h"
#include "tools/c64/model/sprites.h"
#include "tools/c64/model/still.h"
#include "tools/c64/model/stream.h"

// Each map is a frame.
static bool play_characters(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    CharacterLayout layout;
    if (!character_layout_read(asset, &layout, error))
        return false;
    if (first >= layout.map_count)
        return fail(error, "the asset's last map is frame %d", layout.map_count - 1);
    CodeSet fetched = {0};
    g_autoptr(Image) shown = characters_show(asset, &layout, first, &fetched, error);
    if (shown)
        viewer(context, shown);
    return shown != NULL;
}

static bool play_sprites(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    SpriteLayout layout;
    if (!sprite_layout_read(asset, &layout, error))
        return false;
    if (first >= layout.frames)
        return fail(error, "the asset's last frame is %d", layout.frames - 1);
    for (int frame = first; frame < layout.frames; frame++) {
        g_autoptr(Image) shown = sprites_show(asset, &layout, frame, layout.background, error);
        if (!shown || !viewer(context, shown))
            return shown != NULL;
    }
    return true;
}

bool c64_play(const Settings *settings, const Asset *asset, int first, Viewer *viewer, void *context,
              GError **error)
{
    if (asset_kind(asset) == KIND_STREAM)
        return stream_play(asset, first, viewer, context, error);
    if (asset_kind(asset) == KIND_CHARACTERS)
        return play_characters(asset, first, viewer, context, error);
    if (asset_kind(asset) == KIND_SPRITES)
        return play_sprites(asset, first, viewer, context, error);
    if (first != 0)
        return fail(error, "a still picture has only frame 0");
    g_autoptr(Image) shown = still_show(asset, error);
    if (shown)
        viewer(context, shown);
    return shown != NULL;
}
