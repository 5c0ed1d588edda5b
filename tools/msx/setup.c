#include "tools/msx/setup.h"

#define NUMBER(name, help, low, high)                                                                        \
    {                                                                                                        \
        name, "N", help, .least = (low), .most = (high), .recorded = true                                    \
    }

enum {
    DEFAULT_HOLE_SIZE = 4,
    MAX_HOLE_SIZE = 64
};

const Option setup_options[] = {
    {"speed", "PIXELS", "how far the camera moves a frame (default: the map's camera_speed, or 2)",
     .recorded = true},
    {"camera-y", "Y", "the map's line at the top of the screen (default: the map's camera_y, or 0)",
     .recorded = true},
    PATH_OPTION,
    NUMBER("split", "the lower half's first line (default: the map's split_line, or the middle)", 2,
           TALL_SCREEN - 2),
    {"lines", "192|212", "the height of the screen (default: 192)", .recorded = true},
    {"layers", "NAME,...", "the layers or groups of the foreground (default: the visible tile layers)",
     .recorded = true},
    {"transparent", "RRGGBB,...", "colours of the foreground that stand for transparency", .recorded = true},
    {"colours", "CLASS=COLOUR,...;...", "colour tables by class (default: the map's colours_CLASS)",
     .recorded = true},
    {"fill-holes", NULL, "make lonely transparent pixels of the foreground opaque"},
    NUMBER("hole-size", "the most pixels in a hole that is filled (default: 4)", 1, MAX_HOLE_SIZE),
    NUMBER("gameplay-sprites", "the first SAT entries, which are the game's (default: 6)", 0,
           SAT_ENTRIES - 1),
    NUMBER("upper-sprites", "parallax sprites above the split (default: 13)", 0, SAT_ENTRIES),
    NUMBER("lower-sprites", "parallax sprites below the split (default: 13)", 0, SAT_ENTRIES),
    NUMBER("line-sprites", "parallax sprites on one line (default: 4)", 1, SPRITES_ON_A_LINE),
    NUMBER("upper-pats", "PATs for the upper half (default: 16)", 1, MAX_PATS - 1),
    NUMBER("lower-pats", "PATs for the lower half (default: 16)", 1, MAX_PATS - 1),
    NUMBER("gameplay-patterns", "the first slots of every PAT, which are the game's (default: 16)", 0,
           PAT_SLOTS - 1),
    {"pat-choice", "free|rotate", "either half shows any PAT, or its own in turn (default: free)",
     .recorded = true},
    {0},
};

static const char *text_of(const Settings *settings, const Asset *asset, const char *name)
{
    const char *recorded = asset && asset->options ? g_hash_table_lookup(asset->options, name) : NULL;
    return settings_text(settings, name, recorded);
}

// The frame has checked the command line's numbers, but a manifest's may be anything.
static int number_of(const Settings *settings, const Asset *asset, const char *name, int otherwise)
{
    const Option *option = setup_options;
    while (!g_str_equal(option->name, name))
        option++;
    const char *text = text_of(settings, asset, name);
    int number;
    return text && parse_number(text, option->least, option->most, &number) ? number : otherwise;
}

static bool is_word(const Settings *settings, const Asset *asset, const char *name, const char *word)
{
    const char *text = text_of(settings, asset, name);
    return text && g_ascii_strcasecmp(text, word) == 0;
}

static bool check_setup(const Settings *settings, const Setup *setup, GError **error)
{
    int sprites = setup->gameplay_sprites + setup->sprites[UPPER] + setup->sprites[LOWER];
    if (sprites > SAT_ENTRIES)
        return fail_usage(
            error, "--gameplay-sprites, --upper-sprites and --lower-sprites come to %d, and the SAT has %d",
            sprites, SAT_ENTRIES);
    if (setup_pat_count(setup) > MAX_PATS)
        return fail_usage(error, "--upper-pats and --lower-pats come to %d, and the limit is %d",
                          setup_pat_count(setup), MAX_PATS);
    if (settings_has(settings, "hole-size") && !setup->hole_size)
        return fail_usage(error, "--hole-size has no effect without --fill-holes");
    if (setup->path && (settings_has(settings, "speed") || settings_has(settings, "camera-y")))
        return fail_usage(error, "--speed and --camera-y have no effect with --path");
    return true;
}

bool setup_parse(const Settings *settings, const Asset *asset, Setup *setup, GError **error)
{
    bool fills = settings_has(settings, "fill-holes") || (asset && asset_constant(asset, "holes_filled", 0));
    *setup = (Setup){
        .lines = is_word(settings, asset, "lines", "212") ? TALL_SCREEN : SHORT_SCREEN,
        .gameplay_sprites = number_of(settings, asset, "gameplay-sprites", 6),
        .sprites = {number_of(settings, asset, "upper-sprites", 13),
                    number_of(settings, asset, "lower-sprites", 13)},
        .sprites_on_a_line = number_of(settings, asset, "line-sprites", 4),
        .pats = {number_of(settings, asset, "upper-pats", 16), number_of(settings, asset, "lower-pats", 16)},
        .gameplay_patterns = number_of(settings, asset, "gameplay-patterns", 16),
        .phases = asset ? CLAMP(asset_constant(asset, "gameplay_phases", 1), 1, MAX_PHASES) : 1,
        .rotates = is_word(settings, asset, "pat-choice", "rotate"),
        .hole_size = fills ? number_of(settings, asset, "hole-size", DEFAULT_HOLE_SIZE) : 0,
        .speed = text_of(settings, asset, "speed"),
        .camera_y = text_of(settings, asset, "camera-y"),
        .split = text_of(settings, asset, "split"),
        .path = settings_text(settings, "path", NULL),
        .layers = text_of(settings, asset, "layers"),
        .key_colour = text_of(settings, asset, "transparent"),
        .colours = text_of(settings, asset, "colours"),
    };
    return check_setup(settings, setup, error);
}
