#include "tools/c64/stages.h"

#include "tools/c64/model/animation.h"
#include "tools/c64/model/characters.h"
#include "tools/c64/model/fli.h"
#include "tools/c64/model/interlace.h"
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
    g_autoptr(Image) shown =
        characters_show(asset, &layout, characters_map(asset, &layout.maps[first]), &fetched, error);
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

static bool play_interlace(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    InterlaceLayout layout;
    if (!interlace_layout_read(asset, &layout, error))
        return false;
    if (first > 1)
        return fail(error, "an interlaced picture has only frames 0 and 1");
    for (int frame = first; frame < 2; frame++) {
        g_autoptr(Image) shown = interlace_show(asset, &layout, frame, error);
        if (!shown || !viewer(context, shown))
            return shown != NULL;
    }
    return true;
}

// Each frame is shown for as many video frames as it stays.
static bool play_animation(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    g_autofree Projector *projector = projector_new(asset, error);
    if (!projector)
        return false;
    int time = 0;
    for (int frame = 0; frame < projector->layout.frames; frame++) {
        g_autoptr(Image) shown = projector_step(projector, error) ? projector_show(projector, error) : NULL;
        if (!shown)
            return false;
        for (int end = time + projector->delay; time < end; time++)
            if (time >= first && !viewer(context, shown))
                return true;
    }
    return first < time || fail(error, "the animation's last video frame is %d", time - 1);
}

static bool play_still(const Asset *asset, int first, Viewer *viewer, void *context, GError **error)
{
    if (first != 0)
        return fail(error, "a still picture has only frame 0");
    g_autoptr(Image) shown = (asset_kind(asset) == KIND_FLI ? fli_show : still_show)(asset, error);
    if (shown)
        viewer(context, shown);
    return shown != NULL;
}

bool c64_play(const Settings *settings, const Asset *asset, int first, Viewer *viewer, void *context,
              GError **error)
{
    static bool (*const players[])(const Asset *, int, Viewer *, void *, GError **) = {
        [KIND_STILL] = play_still,           [KIND_FLI] = play_still,       [KIND_STREAM] = stream_play,
        [KIND_CHARACTERS] = play_characters, [KIND_SPRITES] = play_sprites, [KIND_INTERLACE] = play_interlace,
        [KIND_ANIMATION] = play_animation,
    };
    return players[asset_kind(asset)](asset, first, viewer, context, error);
}
