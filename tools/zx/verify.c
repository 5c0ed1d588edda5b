#include "tools/zx/verify.h"

#include "formats/manifest.h"
#include "lib/cli/commands.h"
#include "lib/files.h"
#include "tools/zx/attributes.h"
#include "tools/zx/model/reference.h"
#include "tools/zx/model/spectrum.h"
#include "tools/zx/model/trial.h"
#include "tools/zx/tour.h"

const Option zx_verify_options[] = {
    {"max-tstates", "N", "fail if a picture takes more than N uncontended T-states", .least = 1,
     .most = INT_MAX},
    {"camera", "BX,BY,MX,MY,FX,FY", "the view that a .scr file should show (default: all 0)"},
    {0},
};

bool is_screen(const Asset *asset)
{
    return asset->buffers->len == 1 && g_str_equal(asset_buffer(asset, 0)->name, "screen") &&
           g_bytes_get_size(asset_buffer(asset, 0)->raw) == ZX_SCREEN_BYTES;
}

static Asset *load_screen(Job *job, GBytes *file, GError **error)
{
    const Packer *packer = packer_of_file(job->input);
    g_autoptr(Asset) asset = asset_new(packer ? packer : settings_packer(job->settings, &zx0_packer));
    g_autoptr(GBytes) screen = packer ? NULL : scr_file_read(file, error);
    if (packer ? asset_add_packed(asset, "screen", file, ZX_SCREEN_BYTES, error)
               : screen && asset_add_raw(asset, "screen", screen, error))
        return g_steal_pointer(&asset);
    g_prefix_error(error, "this is neither a .json manifest nor a screen: ");
    return NULL;
}

Asset *zx_load(Job *job, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, job->input, error);
    if (!file)
        return NULL;
    g_autoptr(Asset) asset =
        is_manifest(job->input, file) ? manifest_read(job, file, error) : load_screen(job, file, error);
    bool is_preview = job->outputs->len > 0;
    return asset && (!is_preview || tour_take_camera(job->settings, asset, error)) ? g_steal_pointer(&asset)
                                                                                   : NULL;
}

static bool refuse_options(const Job *job, const char *names, const char *when, GError **error)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++)
        if (settings_has(job->settings, *name))
            return fail_usage(error, "--%s has no effect %s", *name, when);
    return true;
}

// Each --source in turn takes the place of one that the manifest names.
static GPtrArray *list_sources(const Job *job, const Asset *asset)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (char *const *given = settings_list(job->settings, "source"); *given; given++)
        g_ptr_array_add(paths, job_expand(job, *given));
    while (asset->sources && paths->len < asset->sources->len)
        g_ptr_array_add(paths, g_strdup(asset->sources->pdata[paths->len]));
    return paths;
}

static bool check_screen(Job *job, const Asset *asset, const GPtrArray *paths, Findings *findings,
                         GError **error)
{
    if (!refuse_options(job, "max-tstates", "on a screen", error))
        return false;
    if (paths->len == 0)
        return refuse_options(job, "camera wrap transparent", "without --source", error);
    if (paths->len > LAYERS)
        return fail_usage(error, "--source names the back, the middle and the front layer, and no more");
    SceneFiles files = {0};
    for (guint at = 0; at < paths->len; at++)
        files.paths[at] = paths->pdata[at];
    View view;
    if (!scene_take_options(job->settings, &files, error) ||
        !view_parse(settings_text(job->settings, "camera", "0,0,0,0,0,0"), &view, error))
        return false;
    g_autoptr(Scene) scene = scene_read(job, &files, error);
    if (!scene || !view_fit(&view, scene->axes, error))
        return false;
    g_autoptr(Reference) reference = reference_new(scene);
    findings->frames =
        reference_compare(reference, &view, g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL), error);
    return findings->frames;
}

// Sets `path` to NULL if the asset has no such part.
static bool find_source(const Asset *asset, const GPtrArray *paths, const char *part, const char **path,
                        GError **error)
{
    int number = layout_get(asset, NO_SOURCE, "%s_source", part);
    *path = number >= 0 && number < (int)paths->len ? paths->pdata[number] : NULL;
    return *path || number == NO_SOURCE ||
           fail(error, "the manifest does not name all the art, as when some came from standard input; name "
                       "each file with --source");
}

static Scene *read_scene(Job *job, const Asset *asset, const GPtrArray *paths, GError **error)
{
    Axis axes[CAMERA_NUMBERS];
    SceneFiles files = {.is_one_map = asset_constant(asset, "one_map", 0)};
    if (!key_parse(recorded_text(job->settings, asset, "transparent"), &files.key, error) ||
        !layout_get_axes(asset, axes, error))
        return NULL;
    for (int at = 0; at < CAMERA_NUMBERS; at++)
        files.wraps[at] = axes[at].wraps;
    for (int layer = 0; layer < LAYERS; layer++)
        if (!find_source(asset, paths, layer_name(layer), &files.paths[layer], error))
            return NULL;
    if (files.is_one_map && !files.paths[BACK])
        return fail_null(error, "the asset is damaged: it names no map");
    g_autoptr(Scene) scene = scene_read(job, &files, error);
    for (int at = 0; scene && at < CAMERA_NUMBERS; at++)
        if (scene->axes[at].most != axes[at].most)
            return fail_null(error,
                             "the %s camera's %c goes up to %d in the asset and %d in the art; convert again",
                             layer_name(at / 2), "xy"[at % 2], axes[at].most, scene->axes[at].most);
    return g_steal_pointer(&scene);
}

static void report(const Asset *asset, const Timing *timing, bool has_path, Findings *findings)
{
    int tenths = (int)(10 * (int64_t)machine_clock(asset) / MAX(timing->mean, 1));
    int video_frames = timing->worst / machine_frame_tstates(asset) + 1;
    const int *at = timing->worst_view.at;
    g_autofree char *camera = g_strdup_printf("%d,%d,%d,%d,%d,%d", at[0], at[1], at[2], at[3], at[4], at[5]);
    findings->frames = timing->pictures;
    json_object_update_new(findings->figures,
                           json_pack("{si si si si ss si}", "tstates_mean", timing->mean, "tstates_worst",
                                     timing->worst, "frames_per_second", (tenths + 5) / 10,
                                     "video_frames_worst", video_frames, "worst_camera", camera, "tiles",
                                     asset_constant(asset, "tiles", 0)));
    if (has_path) {
        json_object_set_new(findings->figures, "tstates_first", json_integer(timing->first));
        g_string_append_printf(findings->text,
                               "  the first frame takes %d T-states; the figures below are for the rest\n",
                               timing->first);
    } else {
        int compiled = asset_constant(asset, "compiled_tiles", 0);
        json_object_set_new(findings->figures, "compiled_tiles", json_integer(compiled));
        g_string_append_printf(findings->text, "  %d tiles in %d bytes a bank: %d masked, %d compiled\n",
                               asset_constant(asset, "tiles", 0), asset_constant(asset, "tile_bytes", 0),
                               asset_constant(asset, "masked_tiles", 0), compiled);
    }
    g_string_append_printf(findings->text,
                           "  uncontended T-states: mean %d, which is %d.%d frames a second\n"
                           "  worst %d, within %d video frame%s, at --camera %s\n",
                           timing->mean, tenths / 10, tenths % 10, timing->worst, video_frames,
                           video_frames == 1 ? "" : "s", camera);
}

static bool check_banks(Job *job, const Asset *asset, const GPtrArray *paths, Findings *findings,
                        GError **error)
{
    const char *path_file;
    const char *attribute_file;
    if (!refuse_options(job, "camera wrap transparent", "on a manifest, which is checked as it was converted",
                        error) ||
        !find_source(asset, paths, "path", &path_file, error) ||
        !find_source(asset, paths, "attributes", &attribute_file, error))
        return false;
    if ((int)paths->len > asset_constant(asset, "sources", 0))
        return fail(error, "there are %u sources, and the asset was made from %d", paths->len,
                    asset_constant(asset, "sources", 0));
    g_autoptr(Scene) scene = read_scene(job, asset, paths, error);
    g_autoptr(GArray) path = scene && path_file ? scene_read_path(job, scene, path_file, error) : NULL;
    if (!scene || (path_file && !path))
        return false;
    if (path && (int)path->len != asset_constant(asset, "frames", 0))
        return fail(error, "the path has %u frames, and the asset %d; convert again", path->len,
                    asset_constant(asset, "frames", 0));
    g_autoptr(GBytes) attributes = attribute_file ? attributes_read(job, attribute_file, error) : NULL;
    if (attribute_file && !attributes)
        return false;
    Trial trial = {scene, path, attributes ? g_bytes_get_data(attributes, NULL) : NULL, PHASE_COMBINATIONS,
                   job->threads};
    Timing timing;
    if (!trial_run(&trial, asset, &timing, error))
        return false;
    report(asset, &timing, path != NULL, findings);
    int budget = settings_number(job->settings, "max-tstates", INT_MAX);
    return timing.worst <= budget ||
           fail(error, "the worst picture takes %d T-states, and --max-tstates allows %d", timing.worst,
                budget);
}

bool zx_check(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    g_autoptr(GPtrArray) paths = list_sources(job, asset);
    size_t said = job->messages->len;
    bool passed = (is_screen(asset) ? check_screen : check_banks)(job, asset, paths, findings, error);
    if (passed)
        g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    else if (job->subject != job->input)
        g_prefix_error(error, "%s: ", job->subject);
    job->subject = job->input;
    return passed;
}
