#include "lib/flatness.h"

#include "lib/tiles/record_set.h"

enum {
    FEW_COLOURS = 48,
    FAINT_LEVELS = 4, // of 255, in each channel: no one draws a step so small by hand
    FAINT_SHARE = 12, // of the neighbouring pixels, flat art has at most one pair in so many that faint
    PLAIN_SHARE = 3   // and at least one in so many equal
};

static bool has_few_colours(const Image *picture)
{
    g_autoptr(RecordSet) colours = record_set_new(sizeof(Colour));
    for (int at = 0; at < picture->width * picture->height && colours->count <= FEW_COLOURS; at++)
        if (is_half_opaque(picture->pixels[at]) && (!at || picture->pixels[at] != picture->pixels[at - 1]))
            record_set_intern(colours, &(Colour){picture->pixels[at] | OPAQUE});
    return colours->count <= FEW_COLOURS;
}

bool image_is_flat(const Image *picture)
{
    if (has_few_colours(picture))
        return true;
    int64_t pairs = 0;
    int64_t plain = 0;
    int64_t faint = 0;
    for (int y = 0; y + 1 < picture->height; y++) {
        const Colour *line = picture->pixels + y * picture->width;
        for (int x = 0; x + 1 < picture->width; x++) {
            for (int below = 0; below < 2; below++) {
                Colour other = line[x + (below ? picture->width : 1)];
                if (!is_half_opaque(line[x] & other))
                    continue;
                int apart = colour_levels_apart(line[x], other);
                pairs++;
                plain += apart == 0;
                faint += apart > 0 && apart <= FAINT_LEVELS;
            }
        }
    }
    return plain * PLAIN_SHARE > pairs && faint * FAINT_SHARE <= pairs;
}
