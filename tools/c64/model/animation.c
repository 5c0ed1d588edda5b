#include "tools/c64/model/animation.h"

#include "tools/c64/model/characters.h"
#include "tools/c64/model/still.h"
#include "tools/c64/model/vic.h"

#include <string.h>

enum {
    PAST_THE_END = -1
};

Projector *projector_new(const Asset *asset, GError **error)
{
    g_autofree Projector *projector = g_new0(Projector, 1);
    projector->asset = asset;
    if (!animation_layout_read(asset, &projector->layout, error))
        return NULL;
    projector->next_byte = projector->layout.steps;
    return g_steal_pointer(&projector);
}

static int fetch(Projector *projector)
{
    const uint8_t *byte =
        g_bytes_get_region(asset_buffer(projector->asset, 0)->raw, 1, (size_t)projector->next_byte++, 1);
    return byte ? *byte : PAST_THE_END;
}

static void draw_cells(Projector *projector, int cell, int source, int count)
{
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(projector->asset, 0)->raw, NULL);
    C64Layout planes = animation_planes(&projector->layout);
    if (planes.bitmap != C64_ABSENT)
        memcpy(projector->bitmap + 8 * cell, buffer + planes.bitmap + 8 * source, 8 * (size_t)count);
    if (planes.colour != C64_ABSENT)
        memcpy(projector->colour + cell, buffer + planes.colour + source, (size_t)count);
    memcpy(projector->screen + cell, buffer + planes.screen + source, (size_t)count);
}

// Returns where in the pool a run's cells are, or a negative number.
static int fetch_source(Projector *projector, int command, int cell, int count)
{
    if (command >> 5 == 4)
        return (projector->next_cell += count) - count;
    if (command >> 5 == 5)
        return cell;
    int low = fetch(projector);
    return command >> 5 == 6 ? low + 256 * fetch(projector) : -1;
}

bool projector_step(Projector *projector, GError **error)
{
    bool is_first = projector->steps_taken == 0;
    if (projector->steps_taken == 1) {
        projector->loop_byte = projector->next_byte;
        projector->loop_cell = projector->next_cell;
    } else if (!is_first && (projector->steps_taken - 1) % projector->layout.frames == 0) {
        if (fetch(projector) != 0)
            return fail(error, "the asset is damaged: its steps go on after the last frame");
        projector->next_byte = projector->loop_byte;
        projector->next_cell = projector->loop_cell;
    }
    projector->steps_taken++;
    int drawn = 0;
    projector->delay = fetch(projector);
    for (int cell = 0, command; projector->delay > 0 && (command = fetch(projector)) != PAST_THE_END;) {
        if (command == 0)
            return !is_first || drawn == C64_SCREEN_CELLS ||
                   fail(error, "the asset is damaged: its first frame leaves cells out");
        if (command < 0x80) {
            cell += command;
            continue;
        }
        int count = (command & 31) + 1;
        int source = fetch_source(projector, command, cell, count);
        if (source < 0 || source + count > projector->layout.cells || cell + count > C64_SCREEN_CELLS)
            return fail(error, "the asset is damaged: a run of cells lies outside the pool or the screen");
        draw_cells(projector, cell, source, count);
        cell += count;
        drawn += count;
    }
    return fail(error, "the asset is damaged: its steps end too soon");
}

Image *projector_show(Projector *projector, GError **error)
{
    const Asset *asset = projector->asset;
    if (projector->layout.is_of_characters)
        return characters_show(
            asset, &projector->layout.characters,
            (VideoMatrix){C64_SCREEN_COLUMNS, C64_SCREEN_ROWS, projector->screen, projector->colour},
            &projector->fetched, error);
    g_autoptr(C64Bitmap) first = still_unpack(asset, error);
    if (!first)
        return NULL;
    C64Bitmap memory = {C64_SCREEN_COLUMNS, C64_SCREEN_ROWS,   first->mode,      projector->bitmap,
                        projector->screen,  projector->colour, first->background};
    return vic_show(&memory, asset->palette, error);
}
