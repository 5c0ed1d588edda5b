#include "tools/zx/fit/inks.h"

#include <string.h>

enum {
    MAX_LISTED_COLOURS = 6,
    MID_GREY = 128 * 1000,
    // In pictures of the Spectrum's colours, a channel is near 0 or near the colour's highest level.
    NEAR = 0x30,
    LEAST_ON = 0xa0,
    LEAST_BRIGHT = 0xec,
    NO_NUMBER = -1
};

// The scene's colours, the darkest first.
typedef struct {
    int count;
    Colour colours[2 * LAYERS];
    int layers[2 * LAYERS]; // where each is first found
    bool has_ground;        // no layer covers all the screen, so bare paper may show
} SceneColours;

static bool check_layer(const Host *host, const Art *art, GError **error)
{
    if (art->colour_count <= 2 && art->first_translucent < 0)
        return true;
    g_autoptr(GArray) strays = art_mark_pixels(art, 2, ART_TRANSLUCENT);
    Rect first = image_origin_of(art->picture, g_array_index(strays, Rect, 0));
    g_autofree char *list = art_describe_colours(art, MAX_LISTED_COLOURS);
    if (art->colour_count > 2)
        (void)fail(error,
                   "a layer has two colours, ink and paper, and this has %s%d:%s\n  give --reduce; "
                   "--transparent names a colour that is see-through",
                   art->overflowed ? "more than " : "", art->colour_count, list);
    else
        (void)fail(error,
                   "pixel %d,%d is partly transparent; a pixel must be clear or opaque, so turn off "
                   "anti-aliasing and layer opacity, or give --reduce",
                   first.x, first.y);
    return host_explain(host, art->picture, strays);
}

static bool is_among(const Colour *colours, int count, Colour colour)
{
    for (int at = 0; at < count; at++)
        if (colours[at] == colour)
            return true;
    return false;
}

static void add_colour(SceneColours *scene, Colour colour, int layer)
{
    if (is_among(scene->colours, scene->count, colour))
        return;
    int at = scene->count++;
    for (; at > 0 && colour_brightness(scene->colours[at - 1]) > colour_brightness(colour); at--) {
        scene->colours[at] = scene->colours[at - 1];
        scene->layers[at] = scene->layers[at - 1];
    }
    scene->colours[at] = colour;
    scene->layers[at] = layer;
}

static bool gather_colours(const Host *host, const Artwork *artwork, SceneColours *scene, GError **error)
{
    *scene = (SceneColours){.has_ground = true};
    for (int layer = 0; layer < LAYERS; layer++) {
        const Art *art = artwork->arts[layer];
        if (!art)
            continue;
        Host about = host_about(host, artwork->paths[layer]);
        if (!check_layer(&about, art, error))
            return blame(error, artwork->paths[layer]);
        for (int at = 0; at < art->colour_count; at++)
            add_colour(scene, art->colours[at].colour, layer);
        scene->has_ground &= art->clear_pixels || !artwork_fills_screen(artwork, layer);
    }
    return true;
}

static int highest_level(Colour colour)
{
    return MAX(colour_channel(colour, 0), MAX(colour_channel(colour, 1), colour_channel(colour, 2)));
}

// The Spectrum's number for a colour that looks like one of its own, or NO_NUMBER.
static int spectrum_number(Colour colour)
{
    static const int bits[] = {2, 4, 1};
    int number = 0;
    for (int channel = 0; channel < 3; channel++) {
        int level = colour_channel(colour, channel);
        if (level > NEAR && level < MAX(LEAST_ON, highest_level(colour) - NEAR))
            return NO_NUMBER;
        number |= level >= LEAST_ON ? bits[channel] : 0;
    }
    return number;
}

// Art in white is taken for plain white, as is the custom in 1-bit pictures.
static int bright_bit(Colour colour)
{
    return highest_level(colour) >= LEAST_BRIGHT && spectrum_number(colour) != ZX_WHITE ? ZX_BRIGHT : 0;
}

// The attribute that shows the art in its own colours, with the darker of two as ink. A single colour is ink
// if it is dark or has to stand out from bare paper.
static bool match_attribute(const SceneColours *scene, int *attribute, GError **error)
{
    int numbers[2] = {ZX_BLACK, ZX_WHITE};
    int bright = 0;
    for (int at = 0; at < scene->count; at++) {
        numbers[at] = spectrum_number(scene->colours[at]);
        bright |= bright_bit(scene->colours[at]);
        if (numbers[at] == NO_NUMBER || (at == 1 && numbers[1] == numbers[0]))
            return fail(error,
                        "the Spectrum has no colour %sfor #%06x; --attributes INK,PAPER chooses the two that "
                        "show the art, such as black,white",
                        numbers[at] == NO_NUMBER ? "" : "of its own ", colour_rgb(scene->colours[at]));
    }
    if (scene->count == 1 && !scene->has_ground && colour_brightness(scene->colours[0]) >= MID_GREY)
        *attribute = zx_attribute(ZX_BLACK, numbers[0]) | bright;
    else
        *attribute = zx_attribute(numbers[0], numbers[0] == ZX_WHITE ? ZX_BLACK : numbers[1]) | bright;
    return true;
}

// Whether the darkest colour is ink in a cell with this attribute, whose ink and paper differ. A colour that
// the attribute has keeps it. Otherwise dark stays dark, but a single colour must stand out from bare paper.
static bool darkest_is_ink(const SceneColours *scene, int attribute)
{
    int ink = zx_ink(attribute);
    int paper = zx_paper(attribute);
    int first = spectrum_number(scene->colours[0]);
    int second = scene->count > 1 ? spectrum_number(scene->colours[1]) : NO_NUMBER;
    int votes = (first == ink) - (first == paper) + (second == paper) - (second == ink);
    if (votes)
        return votes > 0;
    if (scene->count > 1)
        return ink < paper;
    return scene->has_ground || (colour_brightness(scene->colours[0]) < MID_GREY) == (ink < paper);
}

static bool follow_attributes(const SceneColours *scene, const uint8_t *attributes, InkColours *inks,
                              GError **error)
{
    int cells[2] = {0}; // in which the darkest colour would be paper, and ink
    for (int at = 0; at < ZX_ATTRIBUTE_BYTES; at++)
        if (zx_ink(attributes[at]) != zx_paper(attributes[at]))
            cells[darkest_is_ink(scene, attributes[at])]++;
    unsigned darkest = colour_rgb(scene->colours[0]);
    if (cells[false] && cells[true])
        return fail(error,
                    "the attributes would make #%06x ink in %d cells and paper in %d, so part of the screen "
                    "would be a negative; --ink names the colour that is ink in all of them",
                    darkest, cells[true], cells[false]);
    if (cells[false] && scene->count == 1 && scene->has_ground)
        return fail(
            error,
            "the art's only colour, #%06x, is the paper's, so nothing would show; --ink %06x draws it "
            "in the ink",
            darkest, darkest);
    if (!cells[false] || scene->count > 1)
        *inks = (InkColours){1, {scene->colours[cells[false] ? 1 : 0]}};
    return true;
}

static bool refuse_colours(const SceneColours *scene, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int at = 0; at < scene->count; at++)
        g_string_append_printf(list, "\n  #%06x, first in the %s layer", colour_rgb(scene->colours[at]),
                               layer_name(scene->layers[at]));
    return fail(error,
                "the layers share two colours, ink and paper, and these have %d:%s\n  --ink RRGGBB,... names "
                "those that become ink; --transparent names any that is see-through",
                scene->count, list->str);
}

bool inks_settle(const Host *host, Artwork *artwork, InkColours *inks, GError **error)
{
    SceneColours scene;
    if (!gather_colours(host, artwork, &scene, error))
        return false;
    for (int at = 0; at < inks->count; at++)
        if (!is_among(scene.colours, scene.count, inks->colours[at]))
            return fail(error, "--ink names #%06x, which no layer has", colour_rgb(inks->colours[at]));
    bool is_settled = inks->count > 0 || scene.count == 0;
    if (!is_settled && scene.count > 2)
        return refuse_colours(&scene, error);
    if (!artwork->has_attributes) {
        int attribute = zx_attribute(ZX_BLACK, ZX_WHITE);
        if (!is_settled && !match_attribute(&scene, &attribute, error))
            return false;
        memset(artwork->attributes, attribute, ZX_ATTRIBUTE_BYTES);
    }
    if (!is_settled && !follow_attributes(&scene, artwork->attributes, inks, error))
        return false;
    for (int at = 0; at < scene.count; at++)
        host_detail(host, "#%06x is %s", colour_rgb(scene.colours[at]),
                    is_among(inks->colours, inks->count, scene.colours[at]) ? "ink" : "paper");
    return true;
}

uint8_t *inks_apply(const InkColours *inks, const Art *art)
{
    uint8_t code_of[2];
    for (int at = 0; at < art->colour_count; at++)
        code_of[at] = is_among(inks->colours, inks->count, art->colours[at].colour) ? INK : PAPER;
    uint8_t *codes = g_malloc_n((size_t)art->width, (size_t)art->height);
    art_translate(art, code_of, CODE_CLEAR, codes);
    return codes;
}
