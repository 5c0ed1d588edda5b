#include "tools/msx/level/draw_order.h"

#include "formats/tiled/reader.h"

static int higher_first(const void *left, const void *right)
{
    double one = (*(const TiledObject *const *)left)->pivot_y;
    double other = (*(const TiledObject *const *)right)->pivot_y;
    return (one > other) - (one < other);
}

GPtrArray *objects_as_drawn(const TiledLayer *layer)
{
    GPtrArray *objects = g_ptr_array_new();
    for (int at = 0; at < layer->object_count; at++)
        if (layer->objects[at].tile && layer->objects[at].visible)
            g_ptr_array_add(objects, &layer->objects[at]);
    if (layer->cells->sorts_objects)
        g_ptr_array_sort(objects, higher_first);
    return objects;
}
