// Drawing the frames of an Aseprite file.
#include "formats/aseprite/aseprite.h"
#include "formats/aseprite/document.h"
#include "formats/bytes.h"

#include <zlib.h>

enum {
    MOST_UNPACKED_PIXELS = 8 * MAX_IMAGE_PIXELS // of all the cels, which bounds the time
};

typedef struct {
    const AseDocument *document;
    const bool *chosen; // by layer
    int64_t unpacked_pixels;
    Image *frame;
    // The cel in hand
    const AseLayer *layer;
    unsigned opacity;
} Painter;

static uint8_t *unpack(Painter *painter, ByteCursor data, bool is_raw, int64_t count, int bytes_each,
                       GError **error)
{
    painter->unpacked_pixels += count;
    if (count > MAX_IMAGE_PIXELS || painter->unpacked_pixels > MOST_UNPACKED_PIXELS)
        return fail_null(error, "its layers are past the limit of %d pixels each, or of %d in all",
                         MAX_IMAGE_PIXELS, MOST_UNPACKED_PIXELS);
    uLongf size = (uLongf)(count * bytes_each);
    g_autofree uint8_t *bytes = g_try_malloc(size + 1);
    if (!bytes)
        return fail_memory(error, "for the Aseprite file");
    if (is_raw && data.size >= size)
        return memcpy(g_steal_pointer(&bytes), data.bytes, size);
    if (!is_raw && uncompress(bytes, &size, data.bytes, (uLong)data.size) == Z_OK &&
        size == (uLongf)(count * bytes_each))
        return g_steal_pointer(&bytes);
    return fail_null(error, "the Aseprite file is damaged: layer \"%s\" cannot be unpacked",
                     painter->layer->path);
}

static void paint_pixel(const Painter *painter, int at, const uint8_t *pixel)
{
    const AseDocument *document = painter->document;
    Image *frame = painter->frame;
    bool is_indexed = document->pixel_bytes == 1;
    if (is_indexed && *pixel == document->clear_index && !painter->layer->is_background)
        return;
    Colour colour = is_indexed                   ? document->palette[*pixel]
                    : document->pixel_bytes == 2 ? pixel[0] * 0x010101U | (Colour)pixel[1] << 24
                                                 : read_be(pixel, 3) | (Colour)pixel[3] << 24;
    if (painter->opacity < 255)
        colour = colour_multiply(colour, painter->opacity << 24 | ~OPAQUE);
    if (!(colour & OPAQUE))
        return;
    frame->pixels[at] = colour >= OPAQUE ? colour : colour_over(colour, frame->pixels[at]);
    if (frame->indices && frame->pixels[at] != frame->palette[*pixel])
        image_drop_indices(frame);
    if (frame->indices)
        frame->indices[at] = *pixel;
}

// Paints as much of a block as is within the frame. `across` and `down` are the steps between its pixels'
// bytes.
static void paint_block(const Painter *painter, Rect place, const uint8_t *corner, int64_t across,
                        int64_t down)
{
    const Image *frame = painter->frame;
    for (int y = MAX(place.y, 0); y < MIN(place.y + place.height, frame->height); y++)
        for (int x = MAX(place.x, 0); x < MIN(place.x + place.width, frame->width); x++)
            paint_pixel(painter, y * frame->width + x,
                        corner + (x - place.x) * across + (y - place.y) * down);
}

// A tile is turned about its diagonal, and then flipped.
static void paint_tile(const Painter *painter, const AseCel *cel, Rect place, uint32_t tile,
                       const uint8_t *corner)
{
    int64_t steps[2] = {painter->document->pixel_bytes, painter->document->pixel_bytes * place.width};
    bool is_turned = tile & cel->turn && place.width == place.height;
    int64_t across = steps[is_turned] * (tile & cel->flip_x ? -1 : 1);
    int64_t down = steps[!is_turned] * (tile & cel->flip_y ? -1 : 1);
    paint_block(painter, place,
                corner - MIN(across, 0) * (place.width - 1) - MIN(down, 0) * (place.height - 1), across,
                down);
}

static bool paint_tiles(Painter *painter, const AseCel *cel, GError **error)
{
    const GArray *tilesets = painter->document->tilesets;
    const AseTileset *set = NULL;
    for (guint at = 0; at < tilesets->len; at++)
        if (g_array_index(tilesets, AseTileset, at).id == painter->layer->tileset)
            set = &g_array_index(tilesets, AseTileset, at);
    if (!set || !set->data.size)
        return fail(error, "the tiles of layer \"%s\" are not in the file", painter->layer->path);
    int pixel_bytes = painter->document->pixel_bytes;
    int64_t tile_pixels = MIN((int64_t)set->width * set->height, MAX_IMAGE_PIXELS + 1);
    g_autofree uint8_t *pixels =
        unpack(painter, set->data, false, tile_pixels * set->tiles, pixel_bytes, error);
    g_autofree uint8_t *map =
        pixels ? unpack(painter, cel->data, false, (int64_t)cel->width * cel->height, 4, error) : NULL;
    for (int at = 0; map && at < cel->width * cel->height; at++) {
        uint32_t tile = read_le(map + 4 * at, 4);
        int64_t x = cel->x + (int64_t)(at % cel->width) * set->width;
        int64_t y = cel->y + (int64_t)(at / cel->width) * set->height;
        if ((tile & cel->id_mask) < set->tiles && tile_pixels && MAX(x, y) < MAX_IMAGE_SIDE)
            paint_tile(painter, cel, (Rect){(int)x, (int)y, set->width, set->height}, tile,
                       pixels + (tile & cel->id_mask) * tile_pixels * pixel_bytes);
    }
    painter->unpacked_pixels += painter->frame->width * painter->frame->height;
    return map != NULL;
}

static bool paint_cel(Painter *painter, const AseCel *cel, GError **error)
{
    const AseDocument *document = painter->document;
    if (cel->layer >= (int)document->layers->len || !painter->chosen[cel->layer])
        return true;
    const AseLayer *layer = painter->layer = &g_array_index(document->layers, AseLayer, cel->layer);
    if (!layer->is_normal)
        return fail(error,
                    "layer \"%s\" has a blend mode, and only normal can be drawn; merge it down, or give "
                    "--without-layers",
                    layer->path);
    cel = cel->kind == CEL_LINKED ? ase_find_cel(document, cel->width, cel->layer) : cel;
    if (!cel || cel->kind == CEL_LINKED)
        return fail(error, "the Aseprite file is damaged: layer \"%s\" has a link to nothing", layer->path);
    painter->opacity = (layer->opacity * cel->opacity + 127) / 255;
    if (cel->kind == CEL_TILEMAP)
        return paint_tiles(painter, cel, error);
    g_autofree uint8_t *pixels = unpack(painter, cel->data, cel->kind == CEL_RAW,
                                        (int64_t)cel->width * cel->height, document->pixel_bytes, error);
    if (pixels)
        paint_block(painter, (Rect){cel->x, cel->y, cel->width, cel->height}, pixels, document->pixel_bytes,
                    document->pixel_bytes * cel->width);
    return pixels != NULL;
}

// The clear index has its colour where a background layer shows, which covers the frame.
static Image *blank_frame(const Painter *painter, GError **error)
{
    const AseDocument *document = painter->document;
    Image *frame = image_new(document->width, document->height, document->pixel_bytes == 1, error);
    if (!frame || !frame->indices)
        return frame;
    memcpy(frame->palette, document->palette, sizeof frame->palette);
    frame->palette_size = MAX(document->palette_size, document->clear_index + 1);
    if (!document->layers->len || !painter->chosen[0] ||
        !g_array_index(document->layers, AseLayer, 0).is_background)
        frame->palette[document->clear_index] &= ~OPAQUE;
    memset(frame->indices, document->clear_index, image_size(frame));
    image_apply_palette(frame, NULL);
    return frame;
}

// A cel may be moved some layers up or down in its own frame.
static int back_to_front(const void *left, const void *right)
{
    const AseCel *a = left;
    const AseCel *b = right;
    int order = a->frame != b->frame ? a->frame - b->frame : a->layer + a->z_index - b->layer - b->z_index;
    return order ? order : a->z_index - b->z_index;
}

static bool choose_layers(const GArray *layers, const LayerChoice *choice, bool *chosen, GError **error)
{
    g_autofree const char **paths = g_new(const char *, layers->len + 1);
    for (guint at = 0; at < layers->len; at++) {
        paths[at] = g_array_index(layers, AseLayer, at).path;
        chosen[at] = g_array_index(layers, AseLayer, at).is_visible;
    }
    return layer_choice_apply(choice, paths, chosen, (int)layers->len, error);
}

Film *aseprite_file_read(GBytes *file, const LayerChoice *layers, GError **error)
{
    g_auto(AseDocument) document;
    if (!ase_document_read(file, &document, error))
        return NULL;
    g_autofree bool *chosen = g_new0(bool, document.layers->len + 1);
    if (!choose_layers(document.layers, layers, chosen, error))
        return NULL;
    g_autoptr(GArray) cels = g_array_copy(document.cels);
    g_array_sort(cels, back_to_front);
    g_autoptr(Film) film = film_new();
    Painter painter = {&document, chosen};
    for (guint frame = 0, at = 0; frame < (guint)document.frames; frame++) {
        if (!film_add(film, painter.frame = blank_frame(&painter, error), error))
            return NULL;
        *film_duration(film, frame) = g_array_index(document.durations, int, frame);
        for (; at < cels->len && g_array_index(cels, AseCel, at).frame == (int)frame; at++)
            if (!paint_cel(&painter, &g_array_index(cels, AseCel, at), error))
                return NULL;
    }
    g_array_unref(film->tags);
    film->tags = g_array_ref(document.tags);
    return g_steal_pointer(&film);
}
