#include "tools/msx/verify.h"

#include "formats/manifest.h"
#include "tools/msx/compare.h"
#include "tools/msx/palette.h"
#include "tools/msx/schedule/schedule.h"

typedef struct {
    Job *job;
    const Asset *asset;
    Setup setup;
    Gameplay gameplay;

    // Of all the levels so far
    Costs costs;
    int bound;
    int rom_bytes, banks; // without the foregrounds
    GString *text;
} Check;

static bool was_converted_with(const Asset *asset, const char *option)
{
    return asset->options && g_hash_table_contains(asset->options, option);
}

// A manifest does not say where --path or --palette were, so the asset's own camera and palette stand for
// them.
static Level *read_level(const Check *check, int number, const Stage *stage, const char *path, GError **error)
{
    const Asset *asset = check->asset;
    g_autoptr(GArray) camera = NULL;
    if (was_converted_with(asset, "path") && !check->setup.path) {
        camera = g_array_new(FALSE, FALSE, sizeof(Point));
        int left = CLAMP(stage_constant(asset, number, "map_x"), -2 * MAX_COORDINATE, 2 * MAX_COORDINATE);
        int top = CLAMP(stage_constant(asset, number, "map_y"), -2 * MAX_COORDINATE, 2 * MAX_COORDINATE);
        for (int frame = 0; frame < stage->frames; frame++) {
            Point point = {left + stage_camera(stage, frame, 0), top + stage_camera(stage, frame, 1)};
            g_array_append_val(camera, point);
        }
    }
    const Ink *entries = was_converted_with(asset, "palette") ? stage->inks : standard_palette.inks;
    Level *level = level_read(check->job, path, &check->setup, entries, camera, error);
    int silhouette = stage_constant(asset, number, "silhouette");
    if (level && silhouette >= 0)
        make_silhouette(level, (Ink)(silhouette % INK_COUNT));
    return level;
}

static void add_level(Check *check, const Stage *stage, const Costs *costs, int bound)
{
    Costs *all = &check->costs;
    all->frames += costs->frames;
    all->uploads += costs->uploads;
    all->tstates += costs->tstates;
    all->peak_uploads = MAX(all->peak_uploads, costs->peak_uploads);
    all->worst_tstates = MAX(all->worst_tstates, costs->worst_tstates);
    all->worst_blank_tstates = MAX(all->worst_blank_tstates, costs->worst_blank_tstates);
    check->bound = MAX(check->bound, bound);
    check->rom_bytes += stage->streams.size;
    check->banks += banks_of((size_t)stage->streams.size);
}

static bool check_level(Check *check, int number, const char *path, GError **error)
{
    Stage stage;
    Costs costs = {0};
    Breach breach;
    if (!stage_open(check->asset, number, &stage, error))
        return false;
    g_autoptr(Level) level = read_level(check, number, &stage, path, error);
    if (!level || !compare_level(&stage, level, &check->gameplay, &costs, error))
        return false;
    g_autoptr(Mask) mask = mask_new(level);
    g_autoptr(Demand) demand = demand_new(level, mask, &check->setup, &breach, error);
    if (!demand)
        return false;
    int bound = peak_lower_bound(demand, &check->setup);
    add_level(check, &stage, &costs, bound);
    g_autofree char *name = g_filename_display_basename(path);
    g_string_append_printf(check->text, "  %s: peak uploads a frame %d (lower bound %d), %d in %d frames%s\n",
                           name, costs.peak_uploads, bound, costs.uploads, costs.frames,
                           stage_constant(check->asset, number, "silhouette") < 0 ? "" : "; a silhouette");
    return true;
}

static double percent(int part, int whole)
{
    int tenths = (1000 * part + whole / 2) / whole;
    return tenths / 10.0;
}

static void report(const Check *check, Findings *findings)
{
    const Costs *costs = &check->costs;
    int patterns = asset_constant(check->asset, "patterns", 0);
    int rom_bytes = check->rom_bytes + patterns * PATTERN_BYTES;
    int banks = check->banks + banks_of(g_bytes_get_size(asset_buffer(check->asset, 0)->raw));
    int mean = (int)(costs->tstates / MAX(costs->frames, 1));
    g_string_append_printf(findings->text,
                           "  T-states a frame: mean %d, worst %d (%.1f%% at 50 Hz, %.1f%% at 60 Hz); "
                           "in the blank, worst %d\n"
                           "  ROM: %d patterns; with the streams, %d bytes in %d banks\n",
                           mean, costs->worst_tstates, percent(costs->worst_tstates, FRAME_TSTATES_50_HZ),
                           percent(costs->worst_tstates, FRAME_TSTATES_60_HZ), costs->worst_blank_tstates,
                           patterns, rom_bytes, banks);
    json_object_update_new(findings->figures,
                           json_pack("{si si si si si si si si si si si}", "peak_uploads",
                                     costs->peak_uploads, "peak_lower_bound", check->bound, "total_uploads",
                                     costs->uploads, "tstates_mean", mean, "tstates_worst",
                                     costs->worst_tstates, "tstates_blank", costs->worst_blank_tstates,
                                     "tstates_free_50hz", FRAME_TSTATES_50_HZ - costs->worst_tstates,
                                     "tstates_free_60hz", FRAME_TSTATES_60_HZ - costs->worst_tstates,
                                     "patterns", patterns, "rom_bytes", rom_bytes, "banks", banks));
}

static bool prepare(Check *check, GError **error)
{
    if (!setup_parse(check->job->settings, check->asset, &check->setup, error) ||
        !gameplay_read(check->job, &check->setup, &check->gameplay, error))
        return false;
    if (!check->gameplay.count)
        check->gameplay.phases = check->setup.phases;
    return true;
}

bool check_asset(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    int levels = stage_count(asset, error);
    g_autofree Check *check = g_new(Check, 1);
    *check = (Check){job, asset, .text = findings->text};
    if (!levels || !prepare(check, error))
        return false;
    char *const *given = settings_list(job->settings, "source");
    guint sources = *given ? g_strv_length((char **)given) : asset->sources->len;
    if ((int)sources != levels)
        return fail(error, "the asset has %d levels, and %u maps are named; name each in order with --source",
                    levels, sources);
    size_t said = job->messages->len;
    for (int number = 0; number < levels; number++) {
        g_autofree char *path =
            *given ? job_expand(job, given[number]) : g_strdup(asset->sources->pdata[number]);
        if (check_level(check, number, path, error))
            continue;
        if (levels > 1)
            g_prefix_error(error, "level %d: ", number);
        return false;
    }
    g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    findings->frames = check->costs.frames;
    report(check, findings);
    int most = settings_number(job->settings, "max-uploads", INT_MAX);
    return check->costs.peak_uploads <= most ||
           fail(error, "a frame has %d uploads, and --max-uploads allows %d", check->costs.peak_uploads,
                most);
}
