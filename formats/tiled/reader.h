// What the parts of the Tiled reader share.
#pragma once

#include "formats/tiled/document.h"
#include "formats/tiled/tiled.h"

enum {
    MAX_MAP_CELLS = 1 << 24, // these four are totals for a map
    MAX_MAP_TILES = 1 << 20,
    MAX_MAP_OBJECTS = 1 << 18,
    MAX_MAP_LAYERS = 4096,
    MAX_TILE_SIDE = MAX_IMAGE_SIDE
};

// The top bits of a global tile id. The fourth only means something on hexagonal maps.
#define GID_FLIPPED_X 0x80000000U
#define GID_FLIPPED_Y 0x40000000U
#define GID_TRANSPOSED 0x20000000U
#define GID_NUMBER 0x0fffffffU

#define NO_TINT 0xffffffffU

typedef struct {
    const char *name;
    const char *file; // which its paths are relative to
    const json_t *node;
    bool is_sheet; // one picture cut into a grid; otherwise each tile has its own
    int tile_width, tile_height, margin, spacing, columns;
    int offset_x, offset_y;
    double anchor_x, anchor_y; // the point of a tile object that its position gives, as parts of its size
    bool fills_cell, keeps_aspect;
    const Image *sheet;    // NULL until it is needed
    GHashTable *described; // id to node, for the tiles that the file mentions
    GHashTable *tiles;     // id to TiledTile, for those in use
} TiledTileset;

struct TiledTile {
    TiledTileset *tileset;
    int id;
    const char *class_name;
    const TiledProperties *properties;
    bool animated;
    int shown_id;         // its own, or its first frame's
    const Image *picture; // this and the next are set by tile_load
    Rect area;
};

// The tilesets that a map or a template names, by rising first id. Each is read when a tile is first used.
typedef struct {
    const char *file;
    int count;
    struct TilesetEntry {
        int first_gid;
        json_t *node;
        TiledTileset *tileset;
    } * entries;
} TilesetList;

// All of a layer that only drawing needs.
struct TiledCells {
    const json_t *node;
    Rect grid; // in cells
    uint32_t *gids;
    bool is_loaded;   // and so the rest is set
    Rect reach;       // all that a tile may cover, from its cell's corner
    GPtrArray *shown; // the objects to draw, back to front
    TiledTile *image; // an image layer's, if it has one
    bool sorts_objects, repeats_x, repeats_y;
};

struct TiledStore {
    Host host;
    const char *file; // the map's
    TilesetList tilesets;
    bool draws_upwards, draws_leftwards;
    GHashTable *external_tilesets, *templates, *pictures; // by path
    GArray *kept;
    int64_t bytes, pixels, cells, tiles, objects, files; // so far
};

// store.c: the map's memory and files
TiledStore *store_new(const Host *host, const char *file);
void store_free(TiledStore *store);
void *store_keep(TiledStore *store, void *pointer, GDestroyNotify release); // until the map is freed
#define store_make(store, Type, count) ((Type *)store_keep(store, g_new0(Type, (size_t)(count)), g_free))
json_t *store_keep_tree(TiledStore *store, json_t *tree);
bool store_count(int64_t *total, int64_t more, int limit, const char *what, GError **error);
void store_pass_error(const TiledStore *store, GError *problem, GError **error); // to the reader's caller

// Makes something of a file's tree, which the store keeps.
typedef void *DocumentReader(TiledStore *store, json_t *tree, const char *file, GError **error);

// What `read` makes of the file that `named_in` calls `name`. It is read once and then found in `cache`.
void *store_document(TiledStore *store, GHashTable *cache, const char *named_in, const char *name,
                     const char *type, DocumentReader *read, GError **error);

// The picture that a tileset, tile or image layer names or holds.
bool node_has_picture(const json_t *node);
const Image *store_picture(TiledStore *store, const char *named_in, const json_t *node, GError **error);

// properties.c. What is not in the first set is looked for in `fallback`, which may be NULL.
const TiledProperties *properties_read(TiledStore *store, const json_t *node,
                                       const TiledProperties *fallback);
const TiledProperties *properties_over(TiledStore *store, const TiledProperties *first,
                                       const TiledProperties *fallback);

// tileset.c
bool tileset_list_read(TiledStore *store, TilesetList *list, const json_t *nodes, const char *file,
                       GError **error);
TiledTile *tile_find(TiledStore *store, const TilesetList *list, uint32_t gid, GError **error);
bool tile_load(TiledStore *store, TiledTile *tile, GError **error);

// The box that a tile's picture takes when it is drawn in another: fitted, offset, then perhaps transposed.
typedef struct {
    double x, y, width, height;
} Box;
Box tile_place(const TiledTile *tile, Box box, bool transposed);

// cells.c and objects.c
bool cells_read(TiledMap *map, TiledCells *cells, bool infinite, GError **error);
bool objects_read(TiledStore *store, TiledLayer *layer, GError **error);

static inline Rect rect_union(Rect a, Rect b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (Rect){x, y, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.y + a.height, b.y + b.height) - y};
}
