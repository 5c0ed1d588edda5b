#include "tools/c64/animation.h"

#include "lib/transfer.h"

static void transfer_steps(Transfer *way, AnimationLayout *layout)
{
    layout->cells = transfer(way, layout->cells, C64_SCREEN_CELLS, MAX_ANIMATION_BYTES, "cells");
    layout->frames = transfer(way, layout->frames, 1, MAX_ANIMATION_BYTES, "frames");
    layout->steps = transfer(way, layout->steps, 0, MAX_ANIMATION_BYTES, "steps_offset");
    layout->is_for_ntsc = transfer(way, layout->is_for_ntsc, 0, 1, "ntsc");
}

void animation_layout_write(const AnimationLayout *layout, Asset *asset)
{
    AnimationLayout copy = *layout;
    if (layout->is_of_characters)
        character_layout_write(&layout->characters, asset);
    else
        still_layout_write(&layout->bitmap, asset);
    transfer_steps(&(Transfer){.to = asset}, &copy);
}

C64Layout animation_planes(const AnimationLayout *layout)
{
    const MapLayout *map = layout->characters.maps;
    return layout->is_of_characters
               ? (C64Layout){C64_ABSENT, map->screen, map->colour, C64_ABSENT, C64_ABSENT}
               : layout->bitmap.parts;
}

bool animation_layout_read(const Asset *asset, AnimationLayout *layout, GError **error)
{
    *layout = (AnimationLayout){asset_find_constant(asset, "characters") != NULL};
    Transfer way = {.from = asset};
    transfer_steps(&way, layout);
    if (!transfer_check(&way, error) ||
        !(layout->is_of_characters ? character_layout_read(asset, &layout->characters, error)
                                   : still_layout_read(asset, &layout->bitmap, error)))
        return false;
    const MapLayout *map = layout->characters.maps;
    Size cells = layout->is_of_characters ? (Size){map->columns, map->rows}
                                          : (Size){layout->bitmap.columns, layout->bitmap.rows};
    C64Layout planes = animation_planes(layout);
    planes.size = (int)g_bytes_get_size(asset_buffer(asset, 0)->raw);
    return (cells.width == C64_SCREEN_COLUMNS && cells.height == C64_SCREEN_ROWS && !planes.by_columns &&
            planes.size <= MAX_ANIMATION_BYTES && c64_layout_is_sound(&planes, layout->cells)) ||
           fail(error, "the asset is damaged: its layout is not that of an animation of one screen");
}
