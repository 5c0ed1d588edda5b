#include "tools/msx/read/reader.h"

#include "lib/text.h"

enum {
    TOLERANCE = 7 // of 255: emulators and paint programs disagree this much on the eight levels
};

bool reader_number(const LevelReader *reader, const char *option, const char *property, int least, int most,
                   int *value, GError **error)
{
    if (option)
        return (*value >= least && *value <= most) ||
               fail(error, "%s is %d, and this map allows %d to %d", option, *value, least, most);
    const char *text = tiled_property(reader->level->map->properties, property);
    return !text || parse_number(text, least, most, value) ||
           fail(error, "%s is \"%s\", and must be a whole number from %d to %d", property, text, least, most);
}

bool reader_may_reduce(const LevelReader *reader, Reduction reduction, GError **error)
{
    bool may = reduction_check(reader->host, reduction, reader->settings->shared.reduces, error);
    g_free(reduction.fault);
    return may;
}

static bool look_alike(Colour one, Colour other)
{
    return colour_levels_apart(one, other) <= TOLERANCE;
}

Ink reader_ink(LevelReader *reader, Colour colour, Reduction *merging)
{
    Ink ink = ink_from_colour(colour);
    Colour *first = &reader->first_colours[ink];
    *first = *first ? *first : colour;
    reader->has_rounded_colours |= !look_alike(colour, ink_colour(ink));
    if (reader->has_merged_colours || look_alike(colour, *first))
        return ink;
    reader->has_merged_colours = true;
    *merging =
        (Reduction){g_strdup_printf("the colours %06x and %06x are both %06x on the V9938",
                                    colour_rgb(colour), colour_rgb(*first), colour_rgb(ink_colour(ink))),
                    "lets such colours merge"};
    return ink;
}
