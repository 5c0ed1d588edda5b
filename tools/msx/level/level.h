// A level as the artist made it: a camera, a foreground, and the sprites that pass behind it.
#pragma once

#include "formats/tiled/tiled.h"
#include "tools/msx/setup.h"
#include "tools/msx/shape.h"

enum {
    MAX_FRAMES = 65535,
    MAX_LEVEL_PIXELS = 1 << 26,
    MAX_COORDINATE = 1 << 24,
    MILLION = 1000000, // factors and speeds are in millionths, so that decimals are exact
    WRAP_WIDTH = SCREEN_WIDTH + SHAPE_SIDE,
    NO_INK = 0xffff,
    ANY_ENTRY = 0 // a sprite cannot use entry 0
};

typedef struct {
    int x, y;
} Point;

typedef struct {
    char *name; // for messages
    int object; // its id; a large object makes several sprites
    Point place;
    int64_t parallax_x, parallax_y;
    Shape shape;
    Ink inks[SHAPE_SIDE];        // of each row; NO_INK for a blank one
    uint8_t entries[SHAPE_SIDE]; // of the palette, where a colour table gives numbers
} Sprite;

typedef struct {
    TiledMap *map;
    bool *foreground_layers;
    int lines, split;
    int frames;
    Point *camera;
    Rect area;   // all that the camera sees, in whole characters
    Ink *pixels; // of that area; NO_INK where it is transparent
    Ink background;
    bool has_rounded_colours;
    GArray *sprites; // front to back
} Level;

// `entries` is the palette that colour numbers refer to. `camera`, if not NULL, replaces the map's own.
Level *level_read(Job *job, const char *path, const Setup *setup, const Ink *entries, const GArray *camera,
                  GError **error);
void level_free(Level *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)

static inline Sprite *level_sprite(const Level *level, int number)
{
    return &g_array_index(level->sprites, Sprite, number);
}

static inline int floor_divide(int64_t value, int divisor)
{
    return (int)((value < 0 ? value - divisor + 1 : value) / divisor);
}

// Where a sprite's top left corner is on the screen. It wraps from left to right.
static inline Point sprite_on_screen(const Sprite *sprite, Point camera)
{
    int x = sprite->place.x + SHAPE_SIDE - floor_divide(camera.x * sprite->parallax_x, MILLION);
    return (Point){x - floor_divide(x, WRAP_WIDTH) * WRAP_WIDTH - SHAPE_SIDE,
                   sprite->place.y - floor_divide(camera.y * sprite->parallax_y, MILLION)};
}

// The foreground from the left edge of a line of the screen.
static inline const Ink *level_line(const Level *level, Point camera, int line)
{
    return level->pixels + (camera.y + line - level->area.y) * level->area.width + camera.x - level->area.x;
}

// The ids of the objects that these sprites, a bit for each, come from: "3, 4".
char *list_objects(const Level *level, uint32_t sprites);

// A whole number from an option's `text` or else from the map's property. Leaves `value` alone without
// either.
bool level_number(const Level *level, const char *text, const char *property, int least, int most, int *value,
                  GError **error);

Ink level_ink(Level *level, Colour colour);

// The steps of level_read, in their order.
bool camera_read(Job *job, const char *map_path, const Setup *setup, const GArray *given, Level *level,
                 GError **error);
bool sprites_read(Job *job, const Setup *setup, const Ink *entries, Level *level, GError **error);
bool scenery_read(Job *job, const Setup *setup, Level *level, GError **error);
void fill_holes(Level *level, int largest);
