// Playing a stored asset beside its art, and reporting what it costs.
#include "cli/commands.h"

#include "cli/stored_asset.h"

#include <float.h>

typedef struct {
    size_t raw_bytes, packed_bytes, blocks, peak_blocks;
    bool is_unknown; // all but the first of those
} Totals;

static Totals add_up(const Asset *asset)
{
    Totals totals = {.is_unknown = asset && asset->packer->is_only_aimed_at};
    for (guint at = 0; asset && at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        totals.raw_bytes += g_bytes_get_size(buffer->raw);
        totals.packed_bytes += (size_t)buffer->disk_bytes;
        totals.blocks += (size_t)buffer->blocks;
        totals.peak_blocks = MAX(totals.peak_blocks, (size_t)buffer->blocks);
    }
    return totals;
}

static void list_raw_sizes(GString *report, const Asset *asset)
{
    g_string_append_printf(report, "  %-12s %10s\n", "buffer", "raw bytes");
    for (guint at = 0; at < asset->buffers->len; at++)
        g_string_append_printf(report, "  %-12s %10zu\n", asset_buffer(asset, at)->name,
                               g_bytes_get_size(asset_buffer(asset, at)->raw));
    g_string_append_printf(report, "  the packed size is not known until %s has run\n", asset->packer->name);
}

static void list_sizes(GString *report, const Asset *asset, Totals totals)
{
    g_autofree char *heading = g_strconcat(asset->packer->name, " bytes", NULL);
    g_string_append_printf(report, "  %-12s %10s %13s %7s\n", "buffer", "raw bytes", heading, "blocks");
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        g_string_append_printf(report, "  %-12s %10zu %13d %7d\n", buffer->name,
                               g_bytes_get_size(buffer->raw), buffer->disk_bytes, buffer->blocks);
    }
    if (asset->buffers->len > 1)
        g_string_append_printf(report, "  %-12s %10zu %13zu %7zu\n", "total", totals.raw_bytes,
                               totals.packed_bytes, totals.blocks);
}

static void report_table(Job *job, const Asset *asset, Totals totals, const Report *findings, int frames,
                         const GError *problem)
{
    GString *report = job->report;
    g_string_append_printf(report, "%s\n", job->input);
    if (totals.is_unknown)
        list_raw_sizes(report, asset);
    else
        list_sizes(report, asset, totals);
    g_string_append(report, findings->text->str);
    if (problem)
        g_string_append(report, "  failed\n");
    else if (frames == 0)
        g_string_append(
            report,
            "  not compared: it plays, but there is no art to compare it with; --source names some\n");
    else
        g_string_append_printf(report, "  ok: %d %s the art\n", frames,
                               frames == 1 ? "frame matches" : "frames match");
}

static void report_json(Job *job, Totals totals, const Report *findings, int frames, const GError *problem)
{
    g_autofree char *name = g_utf8_make_valid(job->input, -1);
    g_autofree char *cause = problem ? job_describe_error(job, problem) : NULL;
    g_autofree char *message = cause ? g_utf8_make_valid(cause, -1) : NULL;
    json_auto_t *object = json_pack(
        "{ss sb si sI sI sI sI ss*}", "asset", name, "ok", !problem, "frames_checked", frames, "raw_bytes",
        (json_int_t)totals.raw_bytes, "packed_bytes", (json_int_t)totals.packed_bytes, "blocks",
        (json_int_t)totals.blocks, "peak_blocks", (json_int_t)totals.peak_blocks, "error", message);
    if (totals.is_unknown)
        json_object_update_new(object, json_pack("{sn sn sn}", "packed_bytes", "blocks", "peak_blocks"));
    json_object_update(object, findings->figures);
    g_autofree char *line = json_dumps(object, JSON_REAL_PRECISION(DBL_DIG));
    g_string_append_printf(job->report, "%s\n", line);
    if (!problem && frames == 0)
        host_note(&job->host, "there is no art to compare it with; --source names some");
}

static bool look_away(void *context, const Image *frame)
{
    return false;
}

// What was assumed about the art is worth saying only if the asset then differs from it.
static bool compare_with_art(Job *job, const StoredAsset *stored, const GPtrArray *sources,
                             Comparison *comparison, GError **error)
{
    const Stages *stages = job->tool->stages;
    const Asset *asset = stored->asset;
    bool records_repainting = stored->provenance.repainted != NULL;
    g_autoptr(GString) assumptions = g_string_new(NULL);
    Host host = job_host(&(Voice){job, assumptions});
    Artwork *artwork = stages->read(&host, job->settings, sources, error);
    bool fits = artwork && stages->fit(&host, job->settings, artwork, error);
    if (artwork && !fits && (*error)->code == BEAM_ERROR_INPUT)
        g_prefix_error(error,
                       "the art differs from the asset's, or is no longer accepted, so convert it again: ");
    bool matches = fits && stages->compare(&host, job->settings, artwork, asset, comparison, error);
    if (fits && !matches && settings_shared(job->settings)->reduces && !records_repainting &&
        (*error)->code == BEAM_ERROR_INPUT)
        g_prefix_error(error,
                       "the asset does not record what --reduce made of the art, so convert it again: ");
    g_clear_pointer(&artwork, stages->free_artwork);
    if (!matches || job->line->frame.verbose)
        g_string_append(job->voice.messages, assumptions->str);
    return matches;
}

static bool check(Job *job, const StoredAsset *stored, Report *report, int *frames, GError **error)
{
    const Stages *stages = job->tool->stages;
    const Asset *asset = stored->asset;
    if (settings_shared(job->settings)->packer != asset->packer &&
        command_line_given(job->line, (Field)SHARED_SETTING(packer)))
        return fail_usage(error, "--packer has no effect on an asset that is stored with %s",
                          asset->packer->name);
    if (asset->packer->is_only_aimed_at && command_line_given(job->line, (Field)FRAME_SETTING(max_blocks)))
        return fail_usage(error, "--max-blocks cannot be checked, as the size is not known until %s has run",
                          asset->packer->name);
    g_autofree Costs *costs = g_malloc0(stages->costs_size);
    g_autoptr(GPtrArray) sources = stored_asset_sources(job, stored);
    if (sources->len == 0 && !stored->provenance.sources) {
        for (int table = 0; table < MAX_TABLES; table++)
            if (!refuse_options(job->line, job->tool->recalled[table], "without --source", error))
                return false;
        return stages->play(job->settings, asset, 0, look_away, NULL, error) &&
               (!job->tool->reports_without_art ||
                job->tool->report(&job->host, job->settings, asset, costs, report, error));
    }
    Comparison comparison = {.is_thorough = true, .costs = costs};
    if (!stored_asset_recall(job, stored, sources, error) ||
        !compare_with_art(job, stored, sources, &comparison, error))
        return false;
    *frames = comparison.frames;
    return job->tool->report(&job->host, job->settings, asset, costs, report, error);
}

bool run_verify(Job *job, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *figures = json_object();
    Report report = {text, figures};
    int frames = 0;
    g_auto(StoredAsset) stored = {0};
    bool is_loaded = stored_asset_load(job, &stored, error) && stored.asset;
    if (stored.asset)
        asset_count_blocks(stored.asset, job->tool->stages->block_bytes, job->tool->stages->predict);
    Totals totals = add_up(stored.asset);
    int budget = job->line->frame.max_blocks;
    if (is_loaded && check(job, &stored, &report, &frames, error) && totals.blocks > (size_t)budget)
        (void)fail(error, "it takes %zu blocks, and --max-blocks allows %d", totals.blocks, budget);
    if (job->line->frame.json)
        report_json(job, totals, &report, frames, *error);
    else if (stored.asset)
        report_table(job, stored.asset, totals, &report, frames, *error);
    return !*error;
}
