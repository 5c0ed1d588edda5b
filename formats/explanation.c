#include "formats/explanation.h"

#include "formats/pictures.h"

#define FRAME_COLOUR 0xffff0000U

// Sets a place to the art's own pixels or, without art, to the frame's colour.
static void paint(Image *canvas, Rect place, const Image *art)
{
    for (int y = MAX(place.y, 0); y < MIN(place.y + place.height, canvas->height); y++)
        for (int x = MAX(place.x, 0); x < MIN(place.x + place.width, canvas->width); x++)
            canvas->pixels[y * canvas->width + x] =
                art ? OPAQUE | art->pixels[y * art->width + x] : FRAME_COLOUR;
}

GBytes *explanation_write(const Image *art, const GArray *marks, GError **error)
{
    guint count = marks ? marks->len : 0;
    g_autoptr(Image) canvas = image_new(art->width, art->height, false, error);
    if (!canvas)
        return NULL;
    for (int at = 0; at < art->width * art->height; at++)
        canvas->pixels[at] =
            OPAQUE | (count ? (art->pixels[at] >> 2 & 0x3f3f3f) + 0x202020 : art->pixels[at]);
    for (guint at = 0; at < count; at++) {
        Rect mark = g_array_index(marks, Rect, at);
        paint(canvas, (Rect){mark.x - 1, mark.y - 1, mark.width + 2, mark.height + 2}, NULL);
    }
    for (guint at = 0; at < count; at++)
        paint(canvas, g_array_index(marks, Rect, at), art);
    return png_file_write(canvas, error);
}
