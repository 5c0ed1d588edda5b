// A level as the artist made it: a camera, a foreground, and the sprites that pass behind it.
#pragma once

#include "formats/tiled/tiled.h"
#include "lib/tiles/record_set.h"
#include "tools/msx/hardware.h"
#include "tools/msx/shape.h"

enum {
    MAX_LEVEL_PIXELS = 1 << 26,
    MAX_COORDINATE = 1 << 24,
    CHARACTER_PIXELS = CHARACTER_SIDE * CHARACTER_SIDE,
    MAX_SPRITES = 1024,
    WRAP_WIDTH = SCREEN_WIDTH + SHAPE_SIDE,
    MILLION = 1000000, // factors and speeds are in millionths, so that decimals are exact
    NO_INK = 0xffff,
    ANY_ENTRY = 0 // a sprite cannot use entry 0
};

typedef struct {
    int x, y;
} Point;

typedef struct {
    char *name;  // for messages
    int object;  // its id; a large object makes several sprites
    Point place; // with the camera at 0,0
    int64_t parallax_x, parallax_y;
    bool is_landmark; // it passes once; any other wraps from left to right
    SpriteShape shape;
    Ink inks[SHAPE_SIDE];                  // of each row; NO_INK for a blank one
    uint8_t entries[SHAPE_SIDE];           // of the palette, where a colour table gives numbers
    Colour pixels[SHAPE_SIDE][SHAPE_SIDE]; // for --reduce; clear in a row that has its entry
} ParallaxSprite;

typedef struct {
    bool has[MAX_SPRITES];
} SpriteChoice;

// Art that can be shown only by changing it.
typedef struct {
    char *fault;        // NULL if there is none
    const char *remedy; // goes on from "--reduce"
} Reduction;

// Fails unless the change is allowed, and then notes it.
bool reduction_check(const Host *host, Reduction reduction, bool is_allowed, GError **error);

typedef struct {
    TiledMap *map;    // its pictures are large, so it is open only while it is needed
    GBytes *map_file; // for the advice to open it again
    Size scale;       // the map's pixels to one of the screen. All else here is in the screen's
    bool *foreground_layers;
    bool map_is_empty;
    int lines, split;
    int frames;
    Point *camera;
    Ink background;

    // The foreground. Levels repeat their tiles, so this form lets a hundred be held at once.
    Rect area;                       // all that the camera sees, in whole characters
    int *cells;                      // the number of each character of that area, row by row
    RecordSet *characters;           // each is CHARACTER_PIXELS inks, with NO_INK where it is transparent
    int checksum;                    // of its colours as they were drawn
    Reduction merging, translucency; // that reading it took, for the fitting to allow or refuse

    GArray *sprites; // front to back
} Level;

Level *level_new(int lines);
void level_free(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

static inline ParallaxSprite *level_sprite(const Level *level, int number)
{
    return &g_array_index(level->sprites, ParallaxSprite, number);
}

static inline int floor_divide(int64_t value, int divisor)
{
    return (int)((value < 0 ? value - divisor + 1 : value) / divisor);
}

static inline Rect level_in_map(const Level *level, Rect area)
{
    Size scale = level->scale;
    return (Rect){area.x * scale.width, area.y * scale.height, area.width * scale.width,
                  area.height * scale.height};
}

static inline Rect level_map_area(const Level *level)
{
    Rect area = level->map->area;
    Size scale = level->scale;
    return (Rect){area.x / scale.width, area.y / scale.height, area.width / scale.width,
                  area.height / scale.height};
}

// Takes the pixels of the whole area.
void level_set_foreground(Level *level, const Ink *pixels);

// The foreground from x,y of the area to the end of that character's row.
static inline const Ink *level_pixels(const Level *level, int x, int y)
{
    int cell = y / CHARACTER_SIDE * (level->area.width / CHARACTER_SIDE) + x / CHARACTER_SIDE;
    const Ink *character = record_set_get(level->characters, level->cells[cell]);
    return character + y % CHARACTER_SIDE * CHARACTER_SIDE + x % CHARACTER_SIDE;
}

// The ids of the objects that these sprites come from: "3, 4".
char *list_objects(const Level *level, const SpriteChoice *sprites);
