#include "tools/zx/commands.h"

#include "tools/zx/read/attributes.h"

static bool take_wrap(const char *value, bool *wraps, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(value, ":", 2);
    int layer = parts[0] ? word_position(parts[0], "back middle front all", " ") : -1;
    int direction = layer >= 0 && parts[1] ? word_position(parts[1], "x y xy", " ") : 2;
    if (layer < 0 || direction < 0)
        return fail_usage(
            error, "--wrap takes back, middle, front or all, and then :x or :y if you like, not '%s'", value);
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        wraps[at] |= (layer == LAYERS || layer == at / 2) && (direction == 2 || direction == at % 2);
    return true;
}

static bool parse_wraps(const char *text, void *wraps, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++)
        if (!take_wrap(*item, wraps, error))
            return false;
    return true;
}

static bool parse_camera(const char *text, void *setting, GError **error)
{
    FixedView *camera = setting;
    camera->is_given = true;
    return view_parse(text, &camera->view, error);
}

static bool parse_inks(const char *text, void *setting, GError **error)
{
    InkColours *inks = setting;
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    guint count = g_strv_length(items);
    bool is_sound = count > 0 && count <= G_N_ELEMENTS(inks->colours);
    for (guint at = 0; is_sound && at < count; at++)
        is_sound = colour_from_text(items[at], &inks->colours[at]);
    inks->count = is_sound ? (int)count : 0;
    return is_sound ||
           fail_usage(error, "--ink takes up to six of the art's colours as RRGGBB,..., not '%s'", text);
}

typedef bool ImportParser(const char *text, void *import, GError **error);

// A value is for all three layers, or for the one whose name and a colon come before it.
static bool parse_for_layers(const char *text, Import *imports, ImportParser *parse, GError **error)
{
    g_autofree char *before = g_strndup(text, strcspn(text, ":"));
    int named = strchr(text, ':') ? word_position(before, "back middle front", " ") : -1;
    for (int layer = 0; layer < LAYERS; layer++)
        if ((named < 0 || named == layer) &&
            !parse(named < 0 ? text : strchr(text, ':') + 1, &imports[layer], error))
            return false;
    return true;
}

#define DEFINE_LAYER_PARSER(name, value, help, parse)                                                        \
    static bool parse##_for_layers(const char *text, void *imports, GError **error)                          \
    {                                                                                                        \
        return parse_for_layers(text, imports, parse, error);                                                \
    }
LAYERS_OPTION(DEFINE_LAYER_PARSER)
WITHOUT_LAYERS_OPTION(DEFINE_LAYER_PARSER)
FRAME_OPTION(DEFINE_LAYER_PARSER)
CROP_OPTION(DEFINE_LAYER_PARSER)
SCALE_OPTION(DEFINE_LAYER_PARSER)
RESIZE_OPTION(DEFINE_LAYER_PARSER)
PLACE_OPTION(DEFINE_LAYER_PARSER)
KEY_OPTION(DEFINE_LAYER_PARSER)

#define LAYER_OPTION(name, value, help, parse)                                                               \
    {                                                                                                        \
        name, "[LAYER:]" value, help "; repeats", SETTING(imports), parse##_for_layers, .repeats = true,     \
                                                                                        .recorded = true     \
    }

static bool names_attribute_file(const char *value)
{
    int attribute;
    return attribute_parse(value, &attribute, NULL) && attribute == ATTRIBUTES_FROM_FILE;
}

#define CAMERA_OPTION(help) "camera", "BX,BY,MX,MY,FX,FY", help, SETTING(camera), parse_camera

const Option layer_options[] = {
    {"back", "FILE", "the farthest layer: a picture or a Tiled map", SETTING(layers[BACK]), .is_input = true},
    {"middle", "FILE", "the layer between, with transparency", SETTING(layers[MIDDLE]), .is_input = true},
    {"front", "FILE", "the nearest layer, with transparency", SETTING(layers[FRONT]), .is_input = true},
    {0},
};

const Option scene_options[] = {
    {"wrap", "LAYER[:AXIS]", "back, middle, front or all has no end, or none along x or y; repeats",
     SETTING(wraps), parse_wraps, .repeats = true, .recorded = true},
    {"ink", "RRGGBB,...", "the art's colours that become ink (default: whichever suits the attributes)",
     SETTING(inks), parse_inks, .recorded = true},
    PICTURE_OPTIONS(LAYER_OPTION),
    {0},
};

// If the value names a file, the layout says which of the sources that is.
const Option recalled_options[] = {
    {"attributes", "VALUE", "", SETTING(attributes), .recorded = true},
    {0},
};

// The path comes before the attributes among the sources.
const Option encode_options[] = {
    {"path", "FILE", "precompute the frames of this camera path", SETTING(path), .recorded = true,
     .names_file = always, .is_source = true},
    {"attributes", "VALUE",
     "a byte, INK,PAPER[,bright], or a file of attributes or a screen (default: the art's colours)",
     SETTING(attributes), .recorded = true, .names_file = names_attribute_file, .is_source = true},
    {"machine", ZX_MACHINES, "whose contended banks to avoid, and what a snapshot is for (default: 128k)",
     SETTING(machine), .recorded = true},
    {"renderer", RENDERERS, "tiles as code, or as data, which is slower and holds more (default: spans)",
     SETTING(renderer), .recorded = true},
    {"double-buffer", NULL, "draw out of sight, so that the picture does not tear", SETTING(double_buffer)},
    {"effort", EFFORTS, "try the result on 16, 128 or all 4096 phase combinations (default: normal)",
     SHARED_SETTING(effort)},
    PACKER_OPTION(PACKERS, "zx0"),
    {CAMERA_OPTION("show this one view"), .outputs = "z80 tap trd scr png gif bmp"},
    SYNTAX_OPTION("sjasmplus", "pasmo|z88dk", "inc asm"),
    {0},
};

const Option zx_verify_options[] = {
    {"max-tstates", "N", "fail unless every camera takes at most N uncontended T-states",
     SETTING(max_tstates), .least = 1, .most = INT_MAX},
    {CAMERA_OPTION("the view that a .scr file should show (default: all 0)")},
    {0},
};

const Option zx_preview_options[] = {
    {CAMERA_OPTION("show this one view")},
    {0},
};

bool check_convert(const CommandLine *line, Settings *settings, GError **error)
{
    static const char with_path[] = "with --path, which has its own renderer and cameras";
    if (settings->path && !(refuse_option(GIVEN(line, renderer), with_path, error) &&
                            refuse_option(GIVEN(line, camera), with_path, error)))
        return false;
    if (!settings->attributes)
        return true;
    int attribute;
    settings->attributes_are_file = names_attribute_file(settings->attributes);
    return attribute_parse(settings->attributes, &attribute, error);
}

bool check_verified_asset(Job *job, Asset *asset, GError **error)
{
    static const char on_manifest[] = "on a manifest, which is checked as it was converted";
    const CommandLine *line = job->line;
    if (is_screen(asset))
        return refuse_option(GIVEN(line, max_tstates), "on a screen", error) &&
               (line->frame.sources || refuse_option(GIVEN(line, camera), "without --source", error));
    return refuse_option(GIVEN(line, camera), on_manifest, error) &&
           refuse_option(GIVEN(line, wraps), on_manifest, error) &&
           refuse_option(GIVEN(line, inks), on_manifest, error) &&
           refuse_option(GIVEN(line, imports), on_manifest, error);
}

bool check_previewed_asset(Job *job, Asset *asset, GError **error)
{
    Layout layout = {0};
    if (!is_screen(asset) && !layout_read(asset, &layout, error))
        return false;
    bool is_fixed = is_screen(asset) || layout.renderer == RENDERER_PATH;
    return !is_fixed || refuse_option(GIVEN(job->line, camera),
                                      "on a screen or on a path, whose pictures are fixed", error);
}
