#include "lib/cli/commands.h"

#include <float.h>
#include <string.h>

#define PACKERS "zx0|lz4|zstd|none"

const Option convert_options[] = {
    {"output", "OUT", "write OUT; repeats; % is the input's stem; KIND:PATH overrides the extension",
     .letter = 'o', .repeats = true},
    {"explain", "OUT.png", "write the art with the places that break a rule marked"},
    {"name", "NAME", "begin symbols with NAME (default: the input's stem)", .outputs = "inc h c"},
    {0},
};

const Option search_options[] = {
    EFFORT_OPTION,
    {"packer", PACKERS, "what packs the buffers (default: zx0)", .recorded = true},
    {0},
};

const Option verify_options[] = {
    {"source", "ART", "compare with ART, not with what the manifest names; % is the asset's stem; repeats",
     .repeats = true},
    {"json", NULL, "print one JSON object for each asset"},
    {"max-blocks", "N", "fail if an asset takes more than N blocks", .most = INT_MAX},
    {"packer", PACKERS, "what to count an unpacked native file with (default: zx0)"},
    {0},
};

const Option preview_options[] = {
    {"output", "OUT", "write OUT; repeats; % is the asset's stem", .letter = 'o', .repeats = true},
    {"frame", "N", "show video frame N, counted from 0", .most = INT_MAX},
    {0},
};

Effort settings_effort(const Settings *settings)
{
    return (Effort)word_position(settings_text(settings, "effort", "normal"), EFFORTS, "|");
}

const Packer *settings_packer(const Settings *settings, const Packer *otherwise)
{
    return packer_named(settings_text(settings, "packer", otherwise->name));
}

const Packer *job_packer(const Job *job, const Packer *otherwise)
{
    for (guint at = 0; at < job->outputs->len; at++) {
        const OutputKind *kind = ((const Output *)job->outputs->pdata[at])->kind;
        if (kind->names_others || kind->uses_symbols)
            return settings_packer(job->settings, otherwise);
    }
    return &no_packer;
}

bool check_search_options(const Settings *settings, GError **error)
{
    if (settings_has(settings, "effort") && !settings_packer(settings, &zx0_packer)->cost_model)
        return fail_usage(error,
                          "--effort has no effect with --packer none, which leaves nothing to search for");
    return true;
}

typedef struct {
    size_t raw_bytes, packed_bytes, blocks, peak_blocks;
} Totals;

static Totals add_up(const Asset *asset)
{
    Totals totals = {0};
    for (guint at = 0; asset && at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        totals.raw_bytes += g_bytes_get_size(buffer->raw);
        totals.packed_bytes += (size_t)buffer->disk_bytes;
        totals.blocks += (size_t)buffer->blocks;
        totals.peak_blocks = MAX(totals.peak_blocks, (size_t)buffer->blocks);
    }
    return totals;
}

static void report_table(Job *job, const Asset *asset, Totals totals, const Findings *findings,
                         const GError *problem)
{
    int frames = findings->frames;
    GString *report = job->report;
    g_autofree char *heading = g_strconcat(asset->packer->name, " bytes", NULL);
    g_string_append_printf(report, "%s\n  %-12s %10s %13s %7s\n", job->input, "buffer", "raw bytes", heading,
                           "blocks");
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        g_string_append_printf(report, "  %-12s %10zu %13d %7d\n", buffer->name,
                               g_bytes_get_size(buffer->raw), buffer->disk_bytes, buffer->blocks);
    }
    if (asset->buffers->len > 1)
        g_string_append_printf(report, "  %-12s %10zu %13zu %7zu\n", "total", totals.raw_bytes,
                               totals.packed_bytes, totals.blocks);
    g_string_append(report, findings->text->str);
    if (problem)
        g_string_append(report, "  failed\n");
    else if (frames == 0)
        g_string_append(report,
                        "  ok: it plays, but there is no art to compare it with; --source names some\n");
    else
        g_string_append_printf(report, "  ok: %d %s the art\n", frames,
                               frames == 1 ? "frame matches" : "frames match");
}

static void report_json(Job *job, Totals totals, const Findings *findings, const GError *problem)
{
    int frames = findings->frames;
    g_autofree char *name = g_utf8_make_valid(job->input, -1);
    g_autofree char *message = problem ? g_utf8_make_valid(problem->message, -1) : NULL;
    json_auto_t *object = json_pack(
        "{ss sb si sI sI sI sI ss*}", "asset", name, "ok", !problem, "frames_checked", frames, "raw_bytes",
        (json_int_t)totals.raw_bytes, "packed_bytes", (json_int_t)totals.packed_bytes, "blocks",
        (json_int_t)totals.blocks, "peak_blocks", (json_int_t)totals.peak_blocks, "error", message);
    json_object_update(object, findings->figures);
    g_autofree char *line = json_dumps(object, JSON_REAL_PRECISION(DBL_DIG));
    g_string_append_printf(job->report, "%s\n", line);
    if (!problem && frames == 0)
        job_note(job, "there is no art to compare it with; --source names some");
}

bool run_verify(Job *job, GError **error)
{
    GError *problem = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    json_auto_t *figures = json_object();
    Findings findings = {0, text, figures};
    g_autoptr(Asset) asset = job->tool->load(job, &problem);
    if (asset)
        asset_count_blocks(asset, job->tool->block_bytes);
    Totals totals = add_up(asset);
    int budget = settings_number(job->settings, "max-blocks", INT_MAX);
    if (asset && settings_has(job->settings, "packer") &&
        settings_packer(job->settings, asset->packer) != asset->packer)
        (void)fail_usage(&problem, "--packer has no effect on an asset that is stored with %s",
                         asset->packer->name);
    else if (asset && job->tool->check(job, asset, &findings, &problem) && totals.blocks > (size_t)budget)
        (void)fail(&problem, "it takes %zu blocks, and --max-blocks allows %d", totals.blocks, budget);

    if (settings_has(job->settings, "json"))
        report_json(job, totals, &findings, problem);
    else if (asset)
        report_table(job, asset, totals, &findings, problem);
    if (problem)
        g_propagate_error(error, problem);
    return !problem;
}

bool run_preview(Job *job, GError **error)
{
    g_autoptr(Asset) asset = job->tool->load(job, error);
    return asset && job_make_outputs(job, asset, error);
}
