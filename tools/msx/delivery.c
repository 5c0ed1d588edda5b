#include "tools/msx/delivery.h"

#include "formats/outputs.h"
#include "lib/cli/batch.h"
#include "lib/cli/outputs.h"

bool names_each_level(const char *pattern)
{
    for (; *pattern; pattern++)
        if (*pattern == '%' && *++pattern != '%')
            return true;
    return false;
}

static bool make_outputs(Job *job, const Game *game, int first, GError **error)
{
    if (job->outputs->len == 0)
        return true;
    g_autoptr(Asset) asset = game_asset(game, first, job->input_count, job_packer(job, &no_packer), error);
    return asset && job_make_outputs(job, asset, error);
}

// `made` gains the level's outputs, and `symbols` the name that their source uses.
static bool deliver_level(const Job *job, const Game *game, int level, const GPtrArray *patterns,
                          GPtrArray *made, GHashTable *symbols, GError **error)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    Job part = *job;
    part.inputs = job->inputs + level;
    part.input = *part.inputs;
    part.input_count = 1;
    part.outputs = outputs;
    g_autofree char *symbol = part.symbol = job_symbol(&part);
    bool is_namesake = !g_hash_table_add(symbols, g_strdup(symbol));
    for (guint at = 0; at < patterns->len; at++) {
        const Output *pattern = patterns->pdata[at];
        if (!names_each_level(pattern->path))
            continue;
        g_autofree char *path = job_expand(&part, pattern->path);
        g_ptr_array_add(made, output_new(pattern->kind, pattern->packer, path));
        g_ptr_array_add(outputs, made->pdata[made->len - 1]);
        if (level > 0 && !batch_claim_output(job->batch, path, error)) // the frame has claimed the first
            return false;
        if (is_namesake && pattern->kind->uses_symbols)
            return fail_usage(error, "two levels would both be called %s in source; rename one", symbol);
    }
    return make_outputs(&part, game, level, error);
}

// A depfile of the whole call has every level's outputs as its targets.
static bool add_depfile(Job *job, const Output *depfile, const GPtrArray *made, GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    g_ptr_array_extend(targets, (GPtrArray *)made, NULL, NULL);
    g_ptr_array_add(targets, (Output *)depfile);
    Job whole = *job;
    whole.outputs = targets;
    g_autoptr(GBytes) rule = depfile_make(&whole, depfile, NULL, error);
    if (rule)
        file_set_add(job->files, depfile->path, rule);
    return rule != NULL;
}

bool deliver(Job *job, const Game *game, GError **error)
{
    // The job's own outputs are the same, in the same order, with the first level's stem for each %.
    g_autoptr(GPtrArray) patterns = outputs_parse(job->tool->commands, job->settings, error);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(output_free);
    g_autoptr(GHashTable) symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int level = 0; level < job->input_count; level++)
        if (!deliver_level(job, game, level, patterns, made, symbols, error))
            return false;

    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    g_autoptr(GPtrArray) depfiles = g_ptr_array_new();
    for (guint at = 0; at < patterns->len; at++) {
        Output *output = job->outputs->pdata[at];
        if (names_each_level(((const Output *)patterns->pdata[at])->path))
            continue;
        bool is_depfile = output->kind->make == depfile_make;
        g_ptr_array_add(is_depfile ? depfiles : outputs, output);
        if (!is_depfile)
            g_ptr_array_add(made, output_new(output->kind, output->packer, output->path));
    }
    for (guint at = 0; at < depfiles->len; at++)
        if (!add_depfile(job, depfiles->pdata[at], made, error))
            return false;
    Job whole = *job;
    whole.outputs = outputs;
    return make_outputs(&whole, game, 0, error);
}
