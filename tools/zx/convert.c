#include "tools/zx/convert.h"

#include "lib/cli/commands.h"
#include "lib/self_check.h"
#include "tools/zx/attributes.h"
#include "tools/zx/model/trial.h"
#include "tools/zx/recipe.h"
#include "tools/zx/tour.h"

#define BLACK_ON_WHITE "$38"

const Option layer_options[] = {
    {"back", "FILE", "the farthest layer: a picture or a Tiled map", .is_input = true},
    {"middle", "FILE", "the layer between, with transparency", .is_input = true},
    {"front", "FILE", "the nearest layer, with transparency", .is_input = true},
    {0},
};

const Option build_options[] = {
    {"attributes", "VALUE",
     "a byte, INK,PAPER[,bright], or a file of attributes or a screen (default: black,white)",
     .recorded = true, .may_be_path = true},
    {"machine", ZX_MACHINES, "whose contended banks to avoid, and what a snapshot is for (default: 128k)",
     .recorded = true},
    {"renderer", RENDERERS, "tiles as code, or as data, which is slower and holds more (default: spans)",
     .recorded = true},
    {"double-buffer", NULL, "draw out of sight, so that the picture does not tear"},
    {"path", "FILE", "precompute the frames of this camera path", .recorded = true, .may_be_path = true},
    {"effort", EFFORTS, "try the result on 16, 128 or all 4096 phase combinations (default: normal)"},
    {"packer", "zx0|lz4|zstd|none", "what packs the banks (default: zx0)", .recorded = true},
    {"camera", "BX,BY,MX,MY,FX,FY", "show this one view", .outputs = "z80 tap trd scr png gif bmp"},
    {"syntax", "sjasmplus|pasmo|z88dk", "the assembler that a .inc or a .asm is for (default: sjasmplus)",
     .outputs = "inc asm"},
    {0},
};

bool check_convert(const Settings *settings, GError **error)
{
    if (settings_has(settings, "path") &&
        (settings_has(settings, "renderer") || settings_has(settings, "camera")))
        return fail_usage(error, "--%s has no effect with --path, which has its own renderer and cameras",
                          settings_has(settings, "renderer") ? "renderer" : "camera");
    int attribute;
    return scene_take_options(settings, &(SceneFiles){0}, error) &&
           attribute_parse(settings_text(settings, "attributes", BLACK_ON_WHITE), &attribute, error) &&
           view_parse(settings_text(settings, "camera", "0,0,0,0,0,0"), &(View){0}, error);
}

// The constants named *_source say which of the manifest's sources is which.
static Scene *read_scene(Job *job, Asset *asset, GError **error)
{
    SceneFiles files = {.is_one_map = !job->settings->inputs_are_options};
    if (!scene_take_options(job->settings, &files, error))
        return NULL;
    for (int layer = 0, number = 0; layer < LAYERS; layer++) {
        if (files.is_one_map ? layer != BACK : !settings_has(job->settings, layer_name(layer)))
            continue;
        files.paths[layer] = job->inputs[number];
        layout_add(asset, number++, "%s_source", layer_name(layer));
    }
    if (files.is_one_map)
        asset_add_constant(asset, "one_map", 1);
    return scene_read(job, &files, error);
}

static bool read_inputs(Job *job, Recipe *recipe, Asset *asset, GError **error)
{
    const char *path = settings_text(job->settings, "path", NULL);
    const char *colours = settings_text(job->settings, "attributes", BLACK_ON_WHITE);
    recipe->scene = read_scene(job, asset, error);
    if (!recipe->scene || !attribute_parse(colours, &recipe->attribute, error))
        return false;
    if (path) {
        asset_add_constant(asset, "path_source", job_add_input(job, path));
        recipe->path = scene_read_path(job, recipe->scene, path, error);
        if (!recipe->path)
            return false;
    }
    if (recipe->attribute == ATTRIBUTES_FROM_FILE) {
        asset_add_constant(asset, "attributes_source", job_add_input(job, colours));
        recipe->attributes = attributes_read(job, colours, error);
        if (!recipe->attributes)
            return false;
    }
    asset_add_constant(asset, "sources", job->input_count);
    return true;
}

static int chosen(const Settings *settings, const char *name, const char *choices)
{
    g_autofree char *word = settings_word(settings, name);
    return word_position(word, choices, "|");
}

static bool build(Job *job, Recipe *recipe, Asset *asset, GError **error)
{
    recipe->machine = (ZxMachine)chosen(job->settings, "machine", ZX_MACHINES);
    recipe->renderer = recipe->path ? RENDERER_PATH : (Renderer)chosen(job->settings, "renderer", RENDERERS);
    recipe->double_buffer = settings_has(job->settings, "double-buffer");
    return recipe_build(job, recipe, asset, error);
}

static bool try_out(const Job *job, const Recipe *recipe, const Asset *asset, GError **error)
{
    static const int combinations[] = {
        [EFFORT_FAST] = 16, [EFFORT_NORMAL] = 128, [EFFORT_MAX] = PHASE_COMBINATIONS};
    Trial trial = {recipe->scene, recipe->path,
                   recipe->attributes ? g_bytes_get_data(recipe->attributes, NULL) : NULL,
                   combinations[settings_effort(job->settings)], job->threads};
    Timing timing;
    return trial_run(&trial, asset, &timing, error) || self_check_failed(error);
}

bool run_convert(Job *job, GError **error)
{
    g_autoptr(Asset) asset = asset_new(job_packer(job, &zx0_packer));
    g_auto(Recipe) recipe = {0};
    if (!read_inputs(job, &recipe, asset, error) || !build(job, &recipe, asset, error) ||
        !try_out(job, &recipe, asset, error) || !scene_explain(job, recipe.scene, NULL, error))
        return false;
    int cold = asset_constant(asset, "tiles", 0) - asset_constant(asset, "compiled_tiles", 0);
    if (cold && asset_constant(asset, "renderer", 0) == RENDERER_SPANS)
        job_note(job, "%d of the %d tiles stay as data, for want of room, and draw at half the speed", cold,
                 asset_constant(asset, "tiles", 0));
    return tour_take_camera(job->settings, asset, error) && job_make_outputs(job, asset, error);
}
