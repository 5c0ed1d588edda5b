#include "cli/gather.h"

#include "cli/commands.h"
#include "cli/outputs.h"

GPtrArray *gather_take_patterns(GPtrArray *patterns)
{
    bool gathers = false;
    for (guint at = 0; at < patterns->len; at++) {
        const Output *pattern = patterns->pdata[at];
        gathers |= pattern->kind->gathers && !pattern->is_derived;
    }
    GPtrArray *taken = gathers ? g_ptr_array_new_with_free_func(output_free) : NULL;
    for (guint at = 0; taken && at < patterns->len;) {
        const Output *pattern = patterns->pdata[at];
        if (!pattern->is_derived && (pattern->kind->gathers || pattern->kind->is_for_make))
            g_ptr_array_add(taken, g_ptr_array_steal_index(patterns, at));
        else
            at++;
    }
    return taken;
}

void gather_add(Job *gatherer, const Job *job)
{
    if (!gatherer->gathered)
        gatherer->gathered = g_ptr_array_new();
    if (job->asset)
        g_ptr_array_add(gatherer->gathered, job->asset);
    for (guint at = 0; at < job->files_read->len; at++)
        job_note_read(gatherer, job->files_read->pdata[at]);
}

bool run_gather(Job *gatherer, GError **error)
{
    int missing = gatherer->input_count - (int)gatherer->gathered->len;
    if (missing == 0)
        return job_make_outputs(gatherer, gatherer->gathered->pdata[0], error);
    const Output *output = gatherer->outputs->pdata[gatherer->outputs->len - 1];
    return fail(error, "%s is not written, as %d of its %d inputs failed", output->path, missing,
                gatherer->input_count);
}
