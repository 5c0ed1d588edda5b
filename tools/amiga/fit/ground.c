#include "tools/amiga/fit/ground.h"

// Pixels that are joined, and are drawn in the ink of COLOR00.
typedef struct {
    int first_pixel, pixels;
    bool meets_ground, meets_paint;
    Colour other_colour; // one that the art has there and that is not the ground's own, or 0
} Blot;

// Under alpha, a true-colour picture stores anything, so its ground is black.
Colour ground_of(const Art *art)
{
    const Image *picture = art->picture;
    if (ground_is_seen(art))
        return OPAQUE | (art->key.kind == KEY_INDEX ? picture->palette[art->key.index] : art->key.colours[0]);
    for (int at = 0; at < picture->palette_size; at++)
        if (picture->palette[at] >> 24 < 128)
            return OPAQUE | picture->palette[at];
    return OPAQUE | (picture->indices ? picture->palette[0] : 0);
}

// A flood fill. Pixels that touch at a corner are joined.
static Blot trace_blot(const InkPicture *picture, Colour ground, int first_pixel, bool *is_traced)
{
    Blot blot = {first_pixel};
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(pixels, first_pixel);
    is_traced[first_pixel] = true;
    for (; blot.pixels < (int)pixels->len; blot.pixels++) {
        int pixel = g_array_index(pixels, int, blot.pixels);
        if (picture->source->pixels[pixel] != ground)
            blot.other_colour = picture->source->pixels[pixel];
        for (int around = 0; around < 9; around++) {
            int x = CLAMP(pixel % picture->width + around % 3 - 1, 0, picture->width - 1);
            int y = CLAMP(pixel / picture->width + around / 3 - 1, 0, picture->height - 1);
            int next = y * picture->width + x;
            if (picture->inks[next] != picture->inks[pixel]) {
                *(picture->inks[next] & INK_CLEAR ? &blot.meets_ground : &blot.meets_paint) = true;
            } else if (!is_traced[next]) {
                is_traced[next] = true;
                g_array_append_val(pixels, next);
            }
        }
    }
    return blot;
}

// A shape vanishes if it touches nothing but the ground, or if it and the ground are two entries of the
// palette whose colours differ.
static bool vanishes(const Blot *blot, const Art *art)
{
    return !blot->meets_paint || (blot->other_colour && art->picture->indices);
}

// Of the blots that touch the ground, the first that vanishes, or else the first. It has no pixels if there
// is none.
static Blot find_lost_blot(const InkPicture *picture, const Art *art, Colour ground)
{
    Blot found = {0};
    g_autofree bool *is_traced = g_new0(bool, (size_t)(picture->width * picture->height));
    for (int at = 0; at < picture->width * picture->height; at++) {
        if (picture->inks[at] != picture->clear % INKS || is_traced[at])
            continue;
        Blot blot = trace_blot(picture, ground, at, is_traced);
        if (!blot.meets_ground)
            continue;
        if (vanishes(&blot, art))
            return blot;
        found = found.pixels ? found : blot;
    }
    return found;
}

static void note_blot(const Host *host, const InkPicture *picture, Blot blot)
{
    Rect place = image_origin_of_pixel(picture->source, blot.first_pixel);
    host_note(
        host,
        "COLOR00 is taken to be $%03X, so paint of that colour looks clear, as at %d,%d; --colour0 settles "
        "that",
        picture->clear % INKS, place.x, place.y);
}

bool check_paint_on_ground(const Host *host, const Settings *settings, const Artwork *artwork, GError **error)
{
    const InkPicture *layer = artwork->layer;
    Colour ground = ground_of(artwork->layer_art);
    Blot blot = find_lost_blot(layer, artwork->layer_art, ground);
    if (blot.pixels && vanishes(&blot, artwork->layer_art) && !settings->shared.reduces) {
        Rect mark = {blot.first_pixel % layer->width, blot.first_pixel / layer->width, 1, 1};
        g_autoptr(GArray) marks = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(Rect)), mark);
        host_explain(host, layer->source, marks);
        Rect place = image_origin_of(layer->source, mark);
        return fail(
            error,
            "a shape would vanish: #%06x (%d px from %d,%d) and the clear pixels around it, #%06x, both "
            "show as $%03X; give --colour0 for the clear pixels, or --reduce to let them merge",
            colour_rgb(blot.other_colour ? blot.other_colour : ground), blot.pixels, place.x, place.y,
            colour_rgb(ground), layer->clear % INKS);
    }
    if (blot.pixels)
        note_blot(host, layer, blot);
    // Whether the foreground's paint is lost depends on where the layer is behind it.
    if (artwork->foreground) {
        Host about = host_about(host, settings->foreground);
        blot = find_lost_blot(artwork->foreground, artwork->layer_art, ground);
        if (blot.pixels)
            note_blot(&about, artwork->foreground, blot);
    }
    return true;
}
