#include "lib/reduce/rules.h"

#include <string.h>

Image *repainted_picture_new(const Image *art, const ColourRules *rules, GError **error)
{
    Image *picture = image_new(art->width, art->height, rules->palette_size < MAX_PALETTE, error);
    if (!picture)
        return NULL;
    picture->origin = art->origin;
    if (picture->indices) {
        memcpy(picture->palette, rules->palette, (size_t)rules->palette_size * sizeof(Colour));
        picture->palette_size = rules->palette_size + 1;
        memset(picture->indices, rules->palette_size, image_size(art));
    }
    return picture;
}
