// Paints stamps into pictures.
#include "formats/tiled/stamps.h"

#include <string.h>

enum {
    MAX_PAINTED_PIXELS = 1 << 30,
    LEAST_STAMP_PIXELS = 16 // what a smaller stamp counts as
};

// What a drawing will take.
typedef struct {
    int64_t pixels;
    bool has_true_colour;
    const Image *longest_palette;
} Survey;

typedef struct {
    Image *image;
    Rect area;
    TiledRemarks *remarks;
} Drawing;

static bool survey_stamp(void *context, const Stamp *stamp, Rect part)
{
    Survey *survey = context;
    const Image *picture = stamp->tile->picture;
    survey->has_true_colour |= !picture->indices;
    if (!survey->longest_palette || picture->palette_size > survey->longest_palette->palette_size)
        survey->longest_palette = picture;
    survey->pixels += MAX((int64_t)part.width * part.height, LEAST_STAMP_PIXELS);
    return survey->pixels <= MAX_PAINTED_PIXELS;
}

static TiledSpot spot_of(const Stamp *stamp)
{
    return (TiledSpot){stamp->layer, stamp->tile->tileset->name, stamp->tile->id, stamp->bounds};
}

static Colour colour_at(const Stamp *stamp, int source)
{
    Colour colour = source < 0 ? 0 : stamp->tile->picture->pixels[source];
    return stamp->tint == NO_TINT ? colour : colour_multiply(colour, stamp->tint);
}

// Returns whether some pixel was translucent.
static bool paint_row(const Drawing *drawing, Stamp stamp, int left, int y, int width)
{
    int start = (y - drawing->area.y) * drawing->area.width + left - drawing->area.x;
    Colour *pixels = drawing->image->pixels + start;
    uint8_t *indices = drawing->image->indices ? drawing->image->indices + start : NULL;
    const uint8_t *source_indices = stamp.tile->picture->indices;
    int first = stamp_source(&stamp, left, y),
        step = width > 1 ? stamp_source(&stamp, left + 1, y) - first : 0;
    bool translucent = false;
    for (int x = 0; x < width; x++) {
        int source = stamp.is_plain ? first + x * step : stamp_source(&stamp, left + x, y);
        Colour colour = colour_at(&stamp, source);
        if (!(colour & OPAQUE))
            continue;
        if (colour < OPAQUE) {
            colour = colour_over(colour, pixels[x]);
            translucent = true;
        }
        pixels[x] = colour;
        if (indices)
            indices[x] = source_indices[source];
    }
    return translucent;
}

static bool paint_stamp(void *context, const Stamp *stamp, Rect part)
{
    const Drawing *drawing = context;
    bool translucent = false;
    for (int y = part.y; y < part.y + part.height; y++)
        translucent |= paint_row(drawing, *stamp, part.x, y, part.width);
    if (translucent && !drawing->remarks->translucent.layer)
        drawing->remarks->translucent = spot_of(stamp);
    if (stamp->tile->animated && !drawing->remarks->animated.layer)
        drawing->remarks->animated = spot_of(stamp);
    return true;
}

// The palette's own clear entry, else a new one, else the last that is not used. -1 if all are used.
static int make_clear_entry(Image *image, const bool *used)
{
    for (int index = 0; index < image->palette_size; index++)
        if (!(image->palette[index] & OPAQUE))
            return index;
    int index = image->palette_size < MAX_PALETTE ? image->palette_size++ : MAX_PALETTE - 1;
    while (index >= 0 && used[index])
        index--;
    if (index >= 0)
        image->palette[index] = colour_rgb(image->palette[index]);
    return index;
}

// Whether the painted indices give the painted colours. An entry may be clear in one source and not in
// another.
static bool fit_palette(Image *image)
{
    bool used[MAX_PALETTE] = {false}, has_gaps = false;
    int count = image->width * image->height;
    for (int at = 0; at < count; at++) {
        Colour colour = image->pixels[at];
        int index = image->indices[at];
        if (!colour) {
            has_gaps = true;
        } else if (!used[index] || colour != image->palette[index]) {
            if (used[index] || colour_rgb(colour) != colour_rgb(image->palette[index]))
                return false;
            image->palette[index] = colour;
            used[index] = true;
        }
    }
    int clear = has_gaps ? make_clear_entry(image, used) : 0;
    if (clear < 0)
        return false;
    for (int at = 0; has_gaps && at < count; at++) {
        if (!image->pixels[at]) {
            image->pixels[at] = image->palette[clear];
            image->indices[at] = (uint8_t)clear;
        }
    }
    return true;
}

// `source` has the palette, and is NULL if nothing was drawn.
static Image *finish_picture(Image *image, const Image *source)
{
    if (source) {
        memcpy(image->palette, source->palette, (size_t)source->palette_size * sizeof(Colour));
        image->palette_size = source->palette_size;
    }
    if (!source || !image->indices || !fit_palette(image)) {
        g_clear_pointer(&image->indices, g_free);
        image->palette_size = 0;
    }
    return image;
}

static bool is_within_reach(Rect area)
{
    int most = 4 * MAX_COORDINATE;
    return MIN(area.x, area.y) >= -most && MAX(area.x, area.y) <= most &&
           MAX(area.width, area.height) <= most;
}

static Image *draw(TiledMap *map, const bool *chosen, Rect area, TiledRemarks *remarks, GError **error)
{
    if (!is_within_reach(area))
        return fail_null(error, "the part to draw lies far outside the map");
    // An image layer repeats without end, so the size is checked before anything is counted.
    g_autoptr(Image) image = image_new(area.width, area.height, true, error);
    if (!image || !layers_load(map, chosen, error))
        return NULL;
    Survey survey = {0};
    if (!layers_visit(map, chosen, area, survey_stamp, &survey))
        return fail_null(error, "the tiles overlap so much that they cover more than the limit of %d pixels",
                         MAX_PAINTED_PIXELS);
    if (survey.has_true_colour)
        g_clear_pointer(&image->indices, g_free);
    image->origin = area;
    layers_visit(map, chosen, area, paint_stamp, &(Drawing){image, area, remarks});
    return finish_picture(g_steal_pointer(&image), survey.longest_palette);
}

Image *tiled_draw(TiledMap *map, const bool *chosen, Rect area, TiledRemarks *remarks, GError **error)
{
    GError *problem = NULL;
    Image *image = draw(map, chosen, area, remarks ? remarks : &(TiledRemarks){0}, &problem);
    if (!image)
        store_pass_error(map->store, problem, error);
    return image;
}

typedef struct {
    bool stops_at_first;
    int64_t pixels; // looked at so far
    TiledSpot spot;
} Probe;

// Past the limit on work, a stamp is taken to show something.
static bool probe_stamp(void *context, const Stamp *stamp, Rect part)
{
    Probe *probe = context;
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            if (colour_at(stamp, stamp_source(stamp, x, y)) & OPAQUE || ++probe->pixels > MAX_IMAGE_PIXELS) {
                probe->spot = spot_of(stamp);
                return !probe->stops_at_first;
            }
        }
    }
    return true;
}

static TiledSpot find_tile(TiledMap *map, const bool *chosen, Rect area, Probe probe)
{
    g_autoptr(GError) ignored = NULL;
    if (is_within_reach(area) && layers_load(map, chosen, &ignored))
        layers_visit(map, chosen, area, probe_stamp, &probe);
    return probe.spot;
}

TiledSpot tiled_tile_at(TiledMap *map, const bool *chosen, int x, int y)
{
    return find_tile(map, chosen, (Rect){x, y, 1, 1}, (Probe){0});
}

TiledSpot tiled_tile_in(TiledMap *map, const bool *chosen, Rect area)
{
    return find_tile(map, chosen, area, (Probe){.stops_at_first = true});
}

static Image *draw_object(TiledMap *map, const TiledLayer *layer, const TiledObject *object, GError **error)
{
    if (!object->tile)
        return fail_null(error, "it is not a tile object");
    if (!layer_check_blend_mode(layer, error) || !tile_load(map->store, object->tile, error))
        return NULL;
    Stamp stamp = stamp_of_object_alone(layer, object);
    Image *image = image_new(stamp.bounds.width, stamp.bounds.height, object->tile->picture->indices, error);
    if (!image)
        return NULL;
    TiledRemarks unwanted = {0};
    paint_stamp(&(Drawing){image, stamp.bounds, &unwanted}, &stamp, stamp.bounds);
    return finish_picture(image, object->tile->picture);
}

Image *tiled_object_picture(TiledMap *map, const TiledLayer *layer, const TiledObject *object, GError **error)
{
    GError *problem = NULL;
    Image *image = draw_object(map, layer, object, &problem);
    if (!image) {
        g_prefix_error(&problem, "layer \"%s\": object %d: ", layer->path, object->id);
        store_pass_error(map->store, problem, error);
    }
    return image;
}
