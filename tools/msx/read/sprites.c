#include "tools/msx/read/sprites.h"

#include "lib/text.h"
#include "tools/msx/read/layers.h"

enum {
    MAX_FACTOR = 64
};

// The colours that a class gives to a sprite's rows.
typedef struct {
    int count; // 0 if the class has no table
    Ink inks[SHAPE_SIDE];
    uint8_t entries[SHAPE_SIDE];
} ColourTable;

static bool are_within(double x, double y, double limit)
{
    return ABS(x) <= limit && ABS(y) <= limit;
}

// NO_INK if it may not merge with another colour of the level.
static Ink sprite_ink(LevelReader *reader, Colour colour, GError **error)
{
    Reduction merging = {0};
    Ink ink = reader_ink(reader, colour, &merging);
    return reader_may_reduce(reader, merging, error) ? ink : NO_INK;
}

static char *object_name(const TiledLayer *layer, const TiledObject *object)
{
    return *object->name
               ? g_strdup_printf("object %d \"%s\" of layer \"%s\"", object->id, object->name, layer->path)
               : g_strdup_printf("object %d of layer \"%s\"", object->id, layer->path);
}

// NULL if neither --colours nor the map has a table for the class.
static char *find_table(const LevelReader *reader, const char *class_name)
{
    g_auto(GStrv) tables =
        g_strsplit(reader->settings->colour_tables ? reader->settings->colour_tables : "", ";", -1);
    for (char **table = tables; *table; table++) {
        g_auto(GStrv) parts = g_strsplit(*table, "=", 2);
        if (g_strv_length(parts) == 2 && g_str_equal(g_strstrip(parts[0]), class_name))
            return g_strdup(parts[1]);
    }
    g_autofree char *property = g_strconcat("colours_", class_name, NULL);
    return g_strdup(tiled_property(reader->level->map->properties, property));
}

static bool read_table(LevelReader *reader, const char *class_name, ColourTable *table, GError **error)
{
    g_autofree char *text = *class_name ? find_table(reader, class_name) : NULL;
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", ", \t\r\n", -1);
    for (char **word = words; *word; word++) {
        Colour colour = 0;
        int entry = ANY_ENTRY;
        if (!**word)
            continue;
        if (!colour_from_text(*word, &colour) && !parse_number(*word, 1, PALETTE_ENTRIES - 1, &entry))
            return fail(error, "the colour table of class %s has \"%s\", which is neither RRGGBB nor 1 to 15",
                        class_name, *word);
        if (!entry && colour < OPAQUE)
            return fail(error, "the colour table of class %s has %s, which is translucent", class_name,
                        *word);
        Ink ink = entry ? reader->entries[entry] : sprite_ink(reader, colour, error);
        if (ink == NO_INK) {
            g_prefix_error(error, "the colour table of class %s: ", class_name);
            return false;
        }
        if (table->count < SHAPE_SIDE) {
            table->inks[table->count] = ink;
            table->entries[table->count] = (uint8_t)entry;
        }
        table->count++;
    }
    return !text || table->count == 1 || table->count == SHAPE_SIDE ||
           fail(error, "the colour table of class %s has %d colours, and needs 1, or 16 for the rows",
                class_name, table->count);
}

// Always false.
static bool mark_pixel(const LevelReader *reader, const Image *picture, int x, int y)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    return host_explain(reader->host, picture, g_array_append_vals(marks, &(Rect){x, y, 1, 1}, 1));
}

static bool check_object(const LevelReader *reader, const TiledLayer *layer, const TiledObject *object,
                         const Image *picture, GError **error)
{
    if (object->rotation != 0)
        return fail(error, "it is rotated by %g degrees, which a sprite cannot be", object->rotation);
    Size drawn = {picture->width * reader->level->scale.width, picture->height * reader->level->scale.height};
    if (object->width != drawn.width || object->height != drawn.height)
        return fail(error, "it is scaled from %dx%d to %gx%g, which a sprite cannot be", drawn.width,
                    drawn.height, object->width, object->height);
    if (object->opacity < 1)
        return fail(error, "it is translucent (opacity %g), which a sprite cannot be", object->opacity);
    for (int at = 0; at < picture->width * picture->height; at++)
        if (picture->pixels[at] >> 24 && picture->pixels[at] < OPAQUE)
            return fail(error,
                        "its pixel %d,%d is translucent, which a sprite's cannot be; --reduce makes it clear "
                        "or opaque",
                        at % picture->width, at / picture->width) ||
                   mark_pixel(reader, picture, at % picture->width, at / picture->width);
    return are_within(layer->parallax_x, layer->parallax_y, MAX_FACTOR) ||
           fail(error, "its layer's parallax factor is past the limit of %d", MAX_FACTOR);
}

// With the camera at 0,0.
static bool place_object(const LevelReader *reader, const TiledLayer *layer, const TiledObject *object,
                         Point *place, GError **error)
{
    LayerShift shift = layer_shift(reader->level, layer);
    double x = object->x / reader->level->scale.width + shift.x;
    double y = object->y / reader->level->scale.height + shift.y;
    if (!are_within(x, y, MAX_COORDINATE))
        return fail(error, "it lies more than %d pixels from the map's corner", MAX_COORDINATE);
    *place = (Point){(int)round_scaled(x, 1), (int)round_scaled(y, 1)};
    return true;
}

static bool cut_row(LevelReader *reader, const Image *picture, Point from, const ColourTable *table, int row,
                    ParallaxSprite *sprite, GError **error)
{
    int y = from.y + row;
    sprite->inks[row] = NO_INK;
    for (int x = from.x; y < picture->height && x < MIN(from.x + SHAPE_SIDE, picture->width); x++) {
        Colour colour = picture->pixels[y * picture->width + x];
        if (colour < OPAQUE)
            continue;
        Ink ink = table->count ? table->inks[row % table->count] : sprite_ink(reader, colour, error);
        if (ink == NO_INK) {
            g_prefix_error(error, "its pixel %d,%d: ", x, y);
            return mark_pixel(reader, picture, x, y);
        }
        if (sprite->shape.rows[row] && ink != sprite->inks[row] && !reader->settings->shared.reduces)
            return fail(error,
                        "its pixel %d,%d is a second colour in that row, and a sprite has one a row; "
                        "redraw it, give it a class that has a colour table, or give --reduce",
                        x, y) ||
                   mark_pixel(reader, picture, x, y);
        sprite->inks[row] = ink;
        sprite->entries[row] = table->count ? table->entries[row % table->count] : ANY_ENTRY;
        if (sprite->entries[row] == ANY_ENTRY)
            sprite->pixels[row][x - from.x] = table->count ? ink_colour(ink) : colour;
        sprite->shape.rows[row] |= (uint16_t)(0x8000U >> (x - from.x));
    }
    return true;
}

// A sprite that wraps has a SAT entry to itself, unless there are landmarks too.
static bool check_room(const LevelReader *reader, bool is_landmark, GError **error)
{
    const Level *level = reader->level;
    int most = reader->settings->setup.sprites[UPPER] + reader->settings->setup.sprites[LOWER];
    int wrapping = 0;
    for (int sprite = 0; sprite < (int)level->sprites->len; sprite++)
        wrapping += !level_sprite(level, sprite)->is_landmark;
    if (!is_landmark && wrapping == most)
        return fail(
            error,
            "it makes sprite %d from frame 0 on, and --upper-sprites and --lower-sprites allow %d in all",
            most + 1, most);
    return level->sprites->len < MAX_SPRITES ||
           fail(error, "it makes sprite %d, and the limit is %d; divide the level", MAX_SPRITES + 1,
                MAX_SPRITES);
}

// Each 16x16 part of the picture that is not blank makes a sprite.
static bool add_object(LevelReader *reader, const TiledLayer *layer, const TiledObject *object,
                       const Image *picture, bool is_landmark, GError **error)
{
    Level *level = reader->level;
    ColourTable table = {0};
    Point place;
    if (!check_object(reader, layer, object, picture, error) ||
        !place_object(reader, layer, object, &place, error) ||
        !read_table(reader, object->class_name, &table, error))
        return false;
    int across = (picture->width + SHAPE_SIDE - 1) / SHAPE_SIDE;
    for (int part = 0; part / across * SHAPE_SIDE < picture->height; part++) {
        Point from = {part % across * SHAPE_SIDE, part / across * SHAPE_SIDE};
        ParallaxSprite sprite = {.object = object->id,
                                 .place = {place.x + from.x, place.y + from.y},
                                 .parallax_x = round_scaled(layer->parallax_x, MILLION),
                                 .parallax_y = round_scaled(layer->parallax_y, MILLION),
                                 .is_landmark = is_landmark};
        for (int row = 0; row < SHAPE_SIDE; row++)
            if (!cut_row(reader, picture, from, &table, row, &sprite, error))
                return false;
        if (!shape_columns(&sprite.shape))
            continue;
        if (!check_room(reader, is_landmark, error))
            return false;
        sprite.name = object_name(layer, object);
        g_array_prepend_val(level->sprites, sprite);
    }
    return true;
}

// Whether the objects could be one lap of a loop that begins on the first screen.
static bool fit_one_lap(const Level *level, const TiledLayer *layer, const GPtrArray *objects)
{
    double left = G_MAXDOUBLE;
    double right = -G_MAXDOUBLE;
    for (guint at = 0; at < objects->len; at++) {
        const TiledObject *object = objects->pdata[at];
        left = MIN(left, object->x / level->scale.width);
        right = MAX(right, (object->x + object->width) / level->scale.width);
    }
    double shift = layer_shift(level, layer).x;
    return right - left <= (double)WRAP_WIDTH && left + shift < (double)WRAP_WIDTH && right + shift > 0;
}

static bool decide_wrapping(const LevelReader *reader, const TiledLayer *layer, const GPtrArray *objects,
                            bool *wraps, GError **error)
{
    const char *property = tiled_property(layer->properties, "wrap");
    int word = property ? word_position(property, "false|true|0|1", "|") : 0;
    if (word < 0)
        return fail(error, "the property wrap of layer \"%s\" is \"%s\", and must be true or false",
                    layer->path, property);
    *wraps = property ? word % 2 : fit_one_lap(reader->level, layer, objects);
    if (!property && !*wraps && objects->len)
        host_detail(reader->host,
                    "the objects of layer \"%s\" pass once, as they do not lie within %d pixels; its "
                    "property wrap overrides that",
                    layer->path, WRAP_WIDTH);
    return true;
}

bool sprites_read(LevelReader *reader, GError **error)
{
    const Level *level = reader->level;
    for (int number = 0; number < level->map->layer_count; number++) {
        const TiledLayer *layer = &level->map->layers[number];
        if (!layer_holds_sprites(level, number))
            continue;
        g_autoptr(GPtrArray) objects = tiled_objects_as_drawn(layer);
        bool wraps = false;
        if (!decide_wrapping(reader, layer, objects, &wraps, error))
            return false;
        for (guint at = 0; at < objects->len; at++) {
            const TiledObject *object = objects->pdata[at];
            g_autoptr(Image) picture = tiled_object_picture(level->map, layer, object, error);
            if (!picture)
                return false;
            g_autofree char *name = object_name(layer, object);
            if (object->animated &&
                !reader_may_reduce(
                    reader, (Reduction){g_strconcat(name, " is animated", NULL), "takes its first frame"},
                    error))
                return false;
            Import import = {.geometry.scale = level->scale,
                             .rounds_alpha = reader->settings->shared.reduces};
            if (!import_trim(&import, &picture, error) ||
                !import_finish(&import, &import.key, &picture, error) ||
                !add_object(reader, layer, object, picture, !wraps, error)) {
                g_prefix_error(error, "%s: ", name);
                return false;
            }
        }
    }
    return true;
}
