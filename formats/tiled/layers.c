// Loads layers, and lists the stamps that they are made of.
#include "formats/tiled/stamps.h"

#include "lib/bits.h"

typedef struct {
    const TiledMap *map;
    Rect area;
    StampVisitor *visit;
    void *context;
} Walk;

static bool load_cells(const TiledMap *map, const TiledLayer *layer, GError **error)
{
    TiledCells *cells = layer->cells;
    Rect grid = cells->grid;
    uint32_t previous = 0;
    for (int at = 0; at < grid.width * grid.height; at++) {
        uint32_t gid = cells->gids[at];
        if (!(gid & GID_NUMBER) || gid == previous)
            continue;
        TiledTile *tile = tile_find(map->store, &map->store->tilesets, gid, error);
        if (!tile || !tile_load(map->store, tile, error)) {
            g_prefix_error(error, "cell %d,%d: ", grid.x + at % grid.width, grid.y + at / grid.width);
            return false;
        }
        cells->reach = rect_union(cells->reach, stamp_of_cell(map, layer, tile, gid, 0, 0).bounds);
        previous = gid;
    }
    return true;
}

static int compare_depths(const void *a, const void *b)
{
    const TiledObject *first = *(const TiledObject *const *)a, *second = *(const TiledObject *const *)b;
    if (first->pivot_y != second->pivot_y)
        return first->pivot_y < second->pivot_y ? -1 : 1;
    return (int)(first - second);
}

GPtrArray *tiled_objects_as_drawn(const TiledLayer *layer)
{
    GPtrArray *objects = g_ptr_array_new();
    for (int at = 0; at < layer->object_count; at++)
        if (layer->objects[at].tile && layer->objects[at].visible)
            g_ptr_array_add(objects, &layer->objects[at]);
    if (layer->cells->sorts_objects)
        g_ptr_array_sort(objects, compare_depths);
    return objects;
}

bool tiled_layer_is_empty(const TiledLayer *layer)
{
    const TiledCells *cells = layer->cells;
    bool has_content = layer->kind == TILED_IMAGE_LAYER && node_has_picture(cells->node);
    for (int at = 0; !has_content && at < cells->grid.width * cells->grid.height; at++)
        has_content = cells->gids[at] & GID_NUMBER;
    for (int at = 0; !has_content && at < layer->object_count; at++)
        has_content = layer->objects[at].tile && layer->objects[at].visible;
    return !has_content || layer->opacity == 0;
}

static bool load_objects(TiledStore *store, const TiledLayer *layer, GError **error)
{
    g_autoptr(GPtrArray) shown = tiled_objects_as_drawn(layer);
    for (guint at = 0; at < shown->len; at++) {
        const TiledObject *object = shown->pdata[at];
        if (!tile_load(store, object->tile, error)) {
            g_prefix_error(error, "object %d: ", object->id);
            return false;
        }
    }
    layer->cells->shown = store_keep(store, g_steal_pointer(&shown), (GDestroyNotify)g_ptr_array_unref);
    return true;
}

// The picture becomes the one tile of a tileset of its own.
static bool load_image(TiledStore *store, TiledCells *cells, GError **error)
{
    if (!node_has_picture(cells->node))
        return true;
    const Image *picture = store_picture(store, store->file, cells->node, error);
    if (!picture)
        return false;
    cells->image = store_make(store, TiledTile, 1);
    *cells->image = (TiledTile){store_make(store, TiledTileset, 1), .picture = picture,
                                .area = {0, 0, picture->width, picture->height}};
    cells->image->tileset->name = field_text(cells->node, "image", error);
    return true;
}

bool layer_check_blend_mode(const TiledLayer *layer, GError **error)
{
    return !layer->blend_mode ||
           fail(error, "its blend mode is %s; only normal can be drawn", layer->blend_mode);
}

static bool load_layer(const TiledMap *map, const TiledLayer *layer, GError **error)
{
    if (!layer_check_blend_mode(layer, error))
        return false;
    if (layer->kind == TILED_TILE_LAYER)
        return load_cells(map, layer, error);
    return layer->kind == TILED_OBJECT_LAYER ? load_objects(map->store, layer, error)
                                             : load_image(map->store, layer->cells, error);
}

static bool is_chosen(const TiledMap *map, const bool *chosen, int layer)
{
    return chosen ? chosen[layer] : map->layers[layer].visible;
}

bool layers_load(TiledMap *map, const bool *chosen, GError **error)
{
    for (int at = 0; at < map->layer_count; at++) {
        const TiledLayer *layer = &map->layers[at];
        if (!is_chosen(map, chosen, at) || layer->cells->is_loaded)
            continue;
        if (!load_layer(map, layer, error)) {
            g_prefix_error(error, "layer \"%s\": ", layer->path);
            return false;
        }
        layer->cells->is_loaded = true;
    }
    return true;
}

static Rect intersect(Rect a, Rect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (Rect){x, y, MIN(a.x + a.width, b.x + b.width) - x, MIN(a.y + a.height, b.y + b.height) - y};
}

static bool offer(const Walk *walk, Stamp stamp)
{
    Rect part = intersect(stamp.bounds, walk->area);
    return part.width <= 0 || part.height <= 0 || walk->visit(walk->context, &stamp, part);
}

// The columns and rows at which a copy of `first`, repeated at these steps, touches the area.
static Rect steps_touching(Rect area, Rect first, int across, int down)
{
    int left = divide_down(area.x - first.x - first.width, across) + 1;
    int top = divide_down(area.y - first.y - first.height, down) + 1;
    return (Rect){left, top, divide_down(area.x + area.width - 1 - first.x, across) + 1 - left,
                  divide_down(area.y + area.height - 1 - first.y, down) + 1 - top};
}

static bool visit_cells(const Walk *walk, const TiledLayer *layer)
{
    const TiledMap *map = walk->map;
    TiledStore *store = map->store;
    Rect grid = layer->cells->grid;
    Rect near =
        intersect(grid, steps_touching(walk->area, layer->cells->reach, map->tile_width, map->tile_height));
    for (int down = 0; down < near.height; down++) {
        int row = near.y + (store->draws_upwards ? near.height - 1 - down : down);
        for (int across = 0; across < near.width; across++) {
            int column = near.x + (store->draws_leftwards ? near.width - 1 - across : across);
            uint32_t gid = layer->cells->gids[(row - grid.y) * grid.width + column - grid.x];
            // Loading has made every tile, so finding one cannot fail.
            if (gid & GID_NUMBER &&
                !offer(walk, stamp_of_cell(map, layer, tile_find(store, &store->tilesets, gid, NULL), gid,
                                           column, row)))
                return false;
        }
    }
    return true;
}

static bool visit_objects(const Walk *walk, const TiledLayer *layer)
{
    for (guint at = 0; at < layer->cells->shown->len; at++)
        if (!offer(walk, stamp_of_object(layer, layer->cells->shown->pdata[at])))
            return false;
    return true;
}

static bool visit_image(const Walk *walk, const TiledLayer *layer)
{
    const TiledCells *cells = layer->cells;
    if (!cells->image)
        return true;
    Rect first = {to_pixel(layer->offset_x), to_pixel(layer->offset_y), cells->image->area.width,
                  cells->image->area.height};
    Rect copies = steps_touching(walk->area, first, first.width, first.height);
    copies =
        intersect(copies, (Rect){cells->repeats_x ? copies.x : 0, cells->repeats_y ? copies.y : 0,
                                 cells->repeats_x ? copies.width : 1, cells->repeats_y ? copies.height : 1});
    for (int row = copies.y; row < copies.y + copies.height; row++) {
        for (int column = copies.x; column < copies.x + copies.width; column++) {
            Box box = {first.x + column * first.width, first.y + row * first.height, first.width,
                       first.height};
            if (!offer(walk, stamp_new(layer, cells->image, 0, box, layer->opacity)))
                return false;
        }
    }
    return true;
}

bool layers_visit(const TiledMap *map, const bool *chosen, Rect area, StampVisitor *visit, void *context)
{
    static bool (*const visitors[])(const Walk *, const TiledLayer *) = {[TILED_TILE_LAYER] = visit_cells,
                                                                         [TILED_OBJECT_LAYER] = visit_objects,
                                                                         [TILED_IMAGE_LAYER] = visit_image};
    Walk walk = {map, area, visit, context};
    for (int at = 0; at < map->layer_count; at++)
        if (is_chosen(map, chosen, at) && !visitors[map->layers[at].kind](&walk, &map->layers[at]))
            return false;
    return true;
}
