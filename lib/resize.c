// A line of the result is first blended from the source's lines, and then along itself. The filter is
// Mitchell and Netravali's cubic with B = C = 1/3, widened when the picture shrinks. Clear pixels add no
// colour.
#include "lib/resize.h"

#include "lib/srgb.h"

#include <string.h>

// Red, green and blue times alpha, and alpha.
typedef struct {
    float part[4];
} Blend;

typedef struct {
    int first, end;
    float centre, stretch;
} Reach;

// The source's pixels that make pixel `at` of `length`.
static Reach reach_of(int at, int length, int source_length)
{
    float ratio = (float)source_length / (float)length;
    Reach reach = {.centre = ((float)at + 0.5F) * ratio - 0.5F, .stretch = MAX(ratio, 1)};
    reach.first = MAX((int)(reach.centre - 2 * reach.stretch), 0);
    reach.end = MIN((int)(reach.centre + 2 * reach.stretch) + 1, source_length);
    return reach;
}

static float weight_of(const Reach *reach, int at)
{
    float x = ABS((float)at - reach->centre) / reach->stretch;
    if (x < 1)
        return (21 * x - 36) * x * x + 16;
    return x < 2 ? ((36 - 7 * x) * x - 60) * x + 32 : 0;
}

static void blend_lines(const Image *image, Rect area, Reach reach, const float *light, Blend *line)
{
    float total = 0;
    for (int y = reach.first; y < reach.end; y++)
        total += weight_of(&reach, y);
    memset(line, 0, (size_t)area.width * sizeof *line);
    for (int y = reach.first; y < reach.end; y++) {
        const Colour *pixels = image->pixels + (area.y + y) * image->width + area.x;
        float weight = weight_of(&reach, y) / total / 255;
        for (int x = 0; x < area.width; x++) {
            float share = weight * (float)(pixels[x] >> 24);
            for (int channel = 0; channel < 4; channel++)
                line[x].part[channel] +=
                    share * (channel < 3 ? light[colour_channel(pixels[x], channel)] : 1);
        }
    }
}

static Colour nearest_level(const float *light, float value)
{
    unsigned level = 0;
    for (unsigned step = 128; step; step /= 2)
        level += 2 * value > light[level + step - 1] + light[level + step] ? step : 0;
    return level;
}

static Colour blend_along(const Blend *line, Reach reach, const float *light)
{
    Blend sum = {0};
    float total = 0;
    for (int x = reach.first; x < reach.end; x++) {
        float weight = weight_of(&reach, x);
        total += weight;
        for (int channel = 0; channel < 4; channel++)
            sum.part[channel] += weight * line[x].part[channel];
    }
    if (2 * sum.part[3] < total)
        return 0;
    Colour colour = 255;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | nearest_level(light, sum.part[channel] / sum.part[3]);
    return colour;
}

Image *image_resize(const Image *image, Rect area, int width, int height, GError **error)
{
    Image *resized = image_new(width, height, false, error);
    if (!resized)
        return NULL;
    resized->origin = image_origin_of(image, area);
    float light[256];
    light_tabulate(light);
    g_autofree Blend *line = g_new(Blend, (size_t)area.width);
    for (int y = 0; y < height; y++) {
        blend_lines(image, area, reach_of(y, height, area.height), light, line);
        for (int x = 0; x < width; x++)
            resized->pixels[y * width + x] = blend_along(line, reach_of(x, width, area.width), light);
    }
    return resized;
}
