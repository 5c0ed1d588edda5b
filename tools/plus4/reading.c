#include "tools/plus4/reading.h"

#include "formats/manifest.h"
#include "tools/plus4/format.h"

const Option reading_options[] = {
    {"cell", "WxH", "the size of a frame, in pixels of the file (default: 16x16)", .recorded = true},
    {"mode", "hires|multicolour", "the TED's mode (default: hires for up to two colours)", .recorded = true},
    {"scale", "1|wide", "wide if a pixel of the file is a whole multicolour pixel (default: 1)",
     .recorded = true},
    {"colours", "LIST", "[RRGGBB=]TED for paper and ink, or for the pairs 00 to 11 (default: the nearest)",
     .recorded = true},
    KEY_OPTION,
    {0},
};

static bool parse_cell(const char *text, Reading *reading, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    int widest = reading->wide ? MAX_CELL_SIDE / 2 : MAX_CELL_SIDE;
    if (g_strv_length(sides) != 2 || !parse_number(sides[0], 1, widest, &reading->cell_width) ||
        !parse_number(sides[1], 1, MAX_CELL_SIDE, &reading->cell_height))
        return fail_usage(error, "--cell takes WxH, from 1x1 to %dx%d, not '%s'", widest, MAX_CELL_SIDE,
                          text);
    return true;
}

static bool settle_mode(Reading *reading, int bits, const char *cause, GError **error)
{
    if (reading->bits && reading->bits != bits)
        return fail_usage(error, "%s is for %s, which another option rules out", cause,
                          bits == 1 ? "hires" : "multicolour");
    reading->bits = bits;
    return true;
}

bool reading_parse(const Settings *settings, const Asset *asset, Reading *reading, GError **error)
{
    const char *cell = recorded_text(settings, asset, "cell");
    const char *mode = recorded_text(settings, asset, "mode");
    const char *colours = recorded_text(settings, asset, "colours");
    const char *key = recorded_text(settings, asset, "transparent");
    *reading = (Reading){.wide = g_strcmp0(recorded_text(settings, asset, "scale"), "wide") == 0};
    if (mode)
        reading->bits = g_str_equal(mode, "hires") ? 1 : 2;
    if (reading->wide && !settle_mode(reading, 2, "--scale wide", error))
        return false;
    if (colours && !(inks_parse(colours, &reading->inks, error) &&
                     settle_mode(reading, reading->inks.count / 2, "that number of --colours", error)))
        return false;
    return parse_cell(cell ? cell : "16x16", reading, error) && key_parse(key, &reading->key, error);
}

bool reading_check_options(const Settings *settings, GError **error)
{
    Reading reading;
    return reading_parse(settings, NULL, &reading, error);
}
