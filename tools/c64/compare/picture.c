#include "tools/c64/compare/picture.h"

bool compare_border(int shown, const Settings *settings, const Artwork *artwork, GError **error)
{
    int wanted = picture_border(artwork_picture(artwork, 0), settings->border);
    return shown == wanted || shown == NO_BORDER || wanted == NO_BORDER ||
           fail(error, "the border differs from the art: it shows %d (%s) and should show %d (%s)", shown,
                colour_name(shown), wanted, colour_name(wanted));
}

bool compare_pixels(const Image *shown, const Image *art, GError **error)
{
    if (shown->width != art->width || shown->height != art->height)
        return fail(error, "it shows %dx%d pixels, and the art has %dx%d", shown->width, shown->height,
                    art->width, art->height);
    int wrong = 0;
    int first = 0;
    for (int at = 0; at < art->width * art->height; at++)
        if (shown->indices[at] != art->indices[at] && wrong++ == 0)
            first = at;
    if (wrong == 0)
        return true;
    Rect pixel = image_origin_of_pixel(art, first);
    return fail(error,
                "%d pixels differ from the art; the first is its pixel %d,%d in cell %d,%d, which shows %d "
                "(%s) and should show %d (%s)",
                wrong, pixel.x, pixel.y, first % art->width / 8, first / art->width / 8,
                shown->indices[first], colour_name(shown->indices[first]), art->indices[first],
                colour_name(art->indices[first]));
}

bool compare_delay(int delay, const Artwork *artwork, int frame, GError **error)
{
    int wanted = artwork->delays ? g_array_index(artwork->delays, int, frame) : USUAL_DELAY;
    return delay == wanted || fail(error, "it stays for %d video frames, and should for %d", delay, wanted);
}

bool compare_set(const Asset *asset, const CharacterLayout *layout, const Artwork *artwork, GError **error)
{
    return !artwork->character_set ||
           (layout->has_given_set && g_bytes_equal(artwork->character_set, asset_buffer(asset, 1)->raw)) ||
           fail(error, "the file of --set is not the set that the asset was made for");
}
