#include "tools/msx/read/foreground.h"

#include "lib/memory.h"
#include "tools/msx/read/holes.h"

enum {
    STRIP_WIDTH = 512, // the map is drawn in pieces, which take less memory than the whole
    STRIP_HEIGHT = 256
};

static int whole_characters(int pixels)
{
    return floor_divide(pixels, CHARACTER_SIDE) * CHARACTER_SIDE;
}

static Rect area_seen(const Level *level)
{
    Point least = level->camera[0];
    Point most = least;
    for (int frame = 1; frame < level->frames; frame++) {
        Point camera = level->camera[frame];
        least = (Point){MIN(least.x, camera.x), MIN(least.y, camera.y)};
        most = (Point){MAX(most.x, camera.x), MAX(most.y, camera.y)};
    }
    Point corner = {whole_characters(least.x), whole_characters(least.y)};
    return (Rect){corner.x, corner.y, whole_characters(most.x + SCREEN_WIDTH + CHARACTER_SIDE - 1) - corner.x,
                  whole_characters(most.y + level->lines + CHARACTER_SIDE - 1) - corner.y};
}

// FNV-1a on whole colours, in 31 bits. Each step can be undone, so a change to one pixel always shows.
static int add_to_checksum(int checksum, const Art *strip)
{
    uint32_t sum = (uint32_t)checksum;
    for (int at = 0; at < strip->width * strip->height; at++) {
        uint32_t number = strip->numbers[at];
        sum = (sum ^ (number == ART_CLEAR ? 0 : strip->colours[number].colour)) * 16777619U;
    }
    return (int)(sum & INT_MAX);
}

static char *describe_tile(TiledSpot spot, const char *fault)
{
    return g_strdup_printf("tile %d of \"%s\", at %d,%d in layer \"%s\", %s", spot.id, spot.tileset,
                           spot.area.x, spot.area.y, spot.layer->path, fault);
}

// The first pixel of the picture with an alpha from `least` to `most`, or -1.
static int find_alpha(const Image *picture, unsigned least, unsigned most)
{
    for (int at = 0; at < picture->width * picture->height; at++)
        if (picture->pixels[at] >> 24 >= least && picture->pixels[at] >> 24 <= most)
            return at;
    return -1;
}

// A translucent tile over an opaque one only makes another colour, so it is the drawing that counts. A
// translucent layer could vanish whole, and so always needs --reduce.
static bool check_opacity(const LevelReader *reader, const Image *picture, GError **error)
{
    static const char remedy[] = "keeps the pixels that are at least half opaque, and drops the rest";
    Level *level = reader->level;
    int pixel = level->translucency.fault ? -1 : find_alpha(picture, 1, UINT8_MAX - 1);
    if (pixel < 0)
        return true;
    Rect place = image_origin_of_pixel(picture, pixel);
    TiledSpot spot = tiled_tile_at(level->map, level->foreground_layers, place.x, place.y);
    level->translucency = (Reduction){describe_tile(spot, "is translucent"), remedy};
    for (int at = 0; !reader->settings->shared.reduces && at < level->map->layer_count; at++) {
        const TiledLayer *layer = &level->map->layers[at];
        if (level->foreground_layers[at] && (layer->opacity < 1 || layer->tint < OPAQUE))
            return fail(error, "layer \"%s\" is translucent; --reduce %s", layer->path, remedy);
    }
    return true;
}

// An index is that of each tile's own picture. A strip has none if it is blank, or if palettes meet in it.
static bool choose_key(const LevelReader *reader, const Image *picture, Key *key, GError **error)
{
    *key = reader->settings->shared.import.key;
    if (key->kind != KEY_INDEX || picture->indices)
        return true;
    key->kind = KEY_UNSET;
    return find_alpha(picture, 1, UINT8_MAX) < 0 ||
           fail(error, "--transparent gives a palette index, and the foreground's tiles do not all show one "
                       "palette; give RRGGBB");
}

static Art *draw_strip(LevelReader *reader, Rect part, TiledRemarks *remarks, GError **error)
{
    const Level *level = reader->level;
    g_autoptr(Image) picture =
        tiled_draw(level->map, level->foreground_layers, level_in_map(level, part), remarks, error);
    Import import = {
        .geometry.scale = level->scale, .rounds_alpha = remarks->translucent.layer, .has_many_colours = true};
    if (picture && import.rounds_alpha)
        image_snap_alpha(picture);
    if (!picture || (import.rounds_alpha && !check_opacity(reader, picture, error)) ||
        !choose_key(reader, picture, &import.key, error))
        return NULL;
    return art_new(reader->host, g_steal_pointer(&picture), &import, error);
}

static Ink take_colour(LevelReader *reader, const Art *strip, int number)
{
    Reduction merging = {0};
    Ink ink = reader_ink(reader, strip->colours[number].colour, &merging);
    if (merging.fault) {
        Rect place = image_origin_of_pixel(strip->picture, strip->colours[number].first_pixel);
        reader->level->merging =
            (Reduction){g_strdup_printf("pixel %d,%d: %s", place.x, place.y, merging.fault), merging.remedy};
        g_free(merging.fault);
        g_autoptr(GArray) marks = art_mark_pixels(strip, (uint32_t)number, (uint32_t)number);
        host_explain(reader->host, strip->picture, marks);
    }
    return ink;
}

// `corner` is the strip's, among the pixels of the whole area.
static void copy_strip(LevelReader *reader, const Art *strip, Ink *corner)
{
    g_autofree Ink *inks = g_new(Ink, (size_t)strip->colour_count + 1);
    for (int number = 0; number < strip->colour_count; number++)
        inks[number] = take_colour(reader, strip, number);
    for (int y = 0; y < strip->height; y++) {
        Ink *line = corner + y * reader->level->area.width;
        const uint32_t *numbers = strip->numbers + y * strip->width;
        for (int x = 0; x < strip->width; x++)
            line[x] = numbers[x] == ART_CLEAR ? NO_INK : inks[numbers[x]];
    }
    reader->level->checksum = add_to_checksum(reader->level->checksum, strip);
}

bool foreground_read(LevelReader *reader, GError **error)
{
    Level *level = reader->level;
    Rect area = level->area = area_seen(level);
    int64_t count = (int64_t)area.width * area.height;
    if (count > MAX_LEVEL_PIXELS)
        return fail(error,
                    "the camera ranges over %dx%d pixels, and the limit is %d in all; divide the level",
                    area.width, area.height, MAX_LEVEL_PIXELS);
    // The pixels, and at worst as many in characters, with room to grow.
    if (!memory_check((size_t)count, 3 * sizeof(Ink), error))
        return false;
    g_autofree Ink *pixels = g_new(Ink, (size_t)count);
    TiledRemarks remarks = {0};
    Size piece = {STRIP_WIDTH / level->scale.width, STRIP_HEIGHT / level->scale.height};
    for (int y = 0; y < area.height; y += piece.height) {
        for (int x = 0; x < area.width; x += piece.width) {
            Rect part = {area.x + x, area.y + y, MIN(piece.width, area.width - x),
                         MIN(piece.height, area.height - y)};
            g_autoptr(Art) strip = draw_strip(reader, part, &remarks, error);
            if (!strip)
                return false;
            copy_strip(reader, strip, pixels + y * area.width + x);
        }
    }
    if (reader->settings->fills_holes)
        fill_holes(pixels, area, reader->settings->hole_size);
    level_set_foreground(level, pixels);
    return !remarks.animated.layer ||
           reader_may_reduce(
               reader, (Reduction){describe_tile(remarks.animated, "is animated"), "takes its first frame"},
               error);
}
