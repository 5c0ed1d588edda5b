// From art to outputs.
#include "cli/commands.h"

#include "cli/files.h"
#include "cli/stored_asset.h"

static bool check_accepts(const Job *job, int input, const Asset *asset, GError **error)
{
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        if (output->input == input && output->kind->accepts &&
            !output->kind->accepts(job, output, asset, error))
            return false;
    }
    return true;
}

static GBytes *pack_output(const Output *output, GBytes *plain, const Asset *asset, GError **error)
{
    size_t skipped = (size_t)output->kind->address_bytes;
    g_autoptr(GBytes) body = g_bytes_new_from_bytes(plain, skipped, g_bytes_get_size(plain) - skipped);
    return asset_pack_like(asset, output->packer, body, error);
}

static bool make_output(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GBytes) plain = output->kind->make(job, output, asset, error);
    if (!plain)
        return false;
    g_autoptr(GBytes) content =
        output->packer ? pack_output(output, plain, asset, error) : g_bytes_ref(plain);
    if (content)
        (output->kind->is_for_make ? file_set_add_first : file_set_add)(job->files, output->path, content);
    return content != NULL;
}

static bool make_outputs_of(Job *job, int input, const Asset *asset, GError **error)
{
    if (!check_accepts(job, input, asset, error))
        return false;
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        if (output->input == input && !output->kind->is_for_make && !make_output(job, output, asset, error))
            return false;
    }
    return true;
}

// A buffer of a manifest that is replaced goes with it, unless it has been changed or something else wants
// it.
static void remove_stale_buffers(Job *job)
{
    GHashTableIter next;
    g_hash_table_iter_init(&next, job->old_buffers);
    for (void *path, *checksum; g_hash_table_iter_next(&next, &path, &checksum);) {
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !guard_claim_output(job->guard, path, NULL))
            continue;
        g_autoptr(GBytes) file = file_read(path, NULL);
        g_autofree char *actual = file ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file) : NULL;
        if (g_strcmp0(actual, checksum) == 0)
            file_set_remove(job->files, path);
    }
}

bool job_make_outputs(Job *job, const Asset *asset, GError **error)
{
    if (!make_outputs_of(job, ALL_INPUTS, asset, error))
        return false;
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        if (output->kind->is_for_make && !make_output(job, output, asset, error))
            return false;
    }
    remove_stale_buffers(job);
    return true;
}

bool job_make_extra_output(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return guard_claim_output(job->guard, output->path, error) &&
           guard_check_place(job->guard, output, job->old_buffers, error) &&
           make_output(job, output, asset, error);
}

bool job_prepare(Job *job, GError **error)
{
    if (job_check_places(job, error))
        job->artwork = stages_prepare(job->tool->stages, &job->host, job->settings, job->sources, error);
    return job->artwork != NULL;
}

static bool has_output(const Job *job, int input, bool that_needs_packing)
{
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        if (output->input == input && (output->kind->needs_packing || !that_needs_packing))
            return true;
    }
    return false;
}

// Packing can take longer than all the rest, so it is left out where nothing would show it.
static void choose_packer(Job *job, int input)
{
    bool is_wanted = job->tool->stages->aims_at_packer || has_output(job, input, true);
    settings_shared(job->settings)->packer =
        is_wanted ? settings_shared(job->line->settings)->packer : &no_packer;
}

static bool make_parts(Job *job, GError **error)
{
    for (int input = 0; input < job->input_count && has_output(job, input, false); input++) {
        choose_packer(job, input);
        g_autoptr(Asset) part = job->tool->stages->encode_part(job->settings, job->artwork, input, error);
        if (!part || !make_outputs_of(job, input, part, error))
            return blame(error, job->sources->pdata[input]);
    }
    return true;
}

bool run_convert(Job *job, GError **error)
{
    const Stages *stages = job->tool->stages;
    choose_packer(job, ALL_INPUTS);
    if (!job_prepare(job, error))
        return false;
    g_autoptr(Asset) outline = stages->outline ? stages->outline(job->settings, job->artwork) : NULL;
    if (outline && (!check_accepts(job, ALL_INPUTS, outline, error) ||
                    (job->gatherer && !check_accepts(job->gatherer, ALL_INPUTS, outline, error))))
        return false;
    g_autoptr(Asset) asset = stages_encode(stages, &job->host, job->settings, job->artwork, error);
    if (!asset)
        return false;
    asset_count_blocks(asset, stages->block_bytes, stages->predict);
    if (!make_parts(job, error) || !job_make_outputs(job, asset, error))
        return false;
    if (job->gatherer)
        job->asset = g_steal_pointer(&asset);
    return true;
}

bool run_preview(Job *job, GError **error)
{
    g_auto(StoredAsset) stored = {0};
    return stored_asset_load(job, &stored, error) && job_check_places(job, error) &&
           job_make_outputs(job, stored.asset, error);
}
