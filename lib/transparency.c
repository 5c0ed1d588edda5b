#include "lib/transparency.h"

#include "lib/cli/options.h"

bool key_parse(const char *text, Key *key, GError **error)
{
    *key = (Key){KEY_UNSET};
    if (!text)
        return true;
    if (g_ascii_strcasecmp(text, "ignore") == 0)
        key->kind = KEY_IGNORE;
    else if (colour_from_text(text, &key->colour))
        key->kind = KEY_COLOUR;
    else if (parse_number(text, 0, MAX_PALETTE - 1, &key->index))
        key->kind = KEY_INDEX;
    return key->kind != KEY_UNSET ||
           fail_usage(error, "--transparent takes RRGGBB, a palette index or ignore, not '%s'", text);
}

static Colour keyed(Key key, Colour colour, int index)
{
    if (key.kind == KEY_IGNORE)
        return colour | OPAQUE;
    return (key.kind == KEY_INDEX ? index == key.index : colour == key.colour) ? colour_rgb(colour) : colour;
}

bool key_apply(Key key, Image *image, GError **error)
{
    if (key.kind == KEY_UNSET)
        return true;
    if (key.kind == KEY_INDEX && !image->indices)
        return fail(error, "--transparent gives a palette index, and the file has no palette; give RRGGBB");
    if (key.kind == KEY_INDEX && key.index >= image->palette_size)
        return fail(error, "--transparent gives index %d, and the file's palette has %d entries", key.index,
                    image->palette_size);
    for (int index = 0; index < image->palette_size; index++)
        image->palette[index] = keyed(key, image->palette[index], index);
    for (int at = 0; at < image->width * image->height; at++)
        image->pixels[at] = keyed(key, image->pixels[at], image->indices ? image->indices[at] : 0);
    return true;
}
