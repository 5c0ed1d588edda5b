// Finding out what the jobs of a batch will read, before any of them writes.
#include "cli/commands.h"

#include "cli/files.h"
#include "cli/stored_asset.h"
#include "formats/pictures.h"

static bool is_plain_picture(const Host *host, const char *path)
{
    g_autoptr(GBytes) file = host_read(host, path, NULL);
    return file && has_picture_signature(file);
}

// A picture names no other file, which spares most batches a second reading. A pipe can be read only once.
static bool is_worth_surveying(Job *job)
{
    bool names_more = false;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint at = 0; at < job->sources->len; at++)
        g_ptr_array_add(paths, g_strdup(job->sources->pdata[at]));
    for (const OptionUse *use = job->line->uses; use->option; use++) {
        g_auto(GStrv) files = job_option_files(job, use);
        for (char **file = files; file && *file; file++)
            g_ptr_array_add(paths, g_strdup(*file));
    }
    for (guint at = 0; at < paths->len; at++) {
        if (is_special_file(paths->pdata[at]))
            return false;
        names_more |= !is_plain_picture(&job->host, paths->pdata[at]);
    }
    return names_more;
}

void job_survey(Job *job)
{
    const Stages *stages = job->tool->stages;
    g_autoptr(GError) ignored = NULL; // the job itself will say it
    g_autoptr(GString) unsaid = g_string_new(NULL);
    Host host = job_host(&(Voice){job, unsaid});
    bool names_more = is_worth_surveying(job);
    if (names_more && job->command->inputs == INPUTS_ASSETS) {
        g_auto(StoredAsset) stored = {0};
        stored_asset_open(job, &host, &stored, &ignored);
    } else if (names_more) {
        Artwork *artwork = stages->read(&host, job->settings, job->sources, &ignored);
        g_clear_pointer(&artwork, stages->free_artwork);
    }
    job_check_places(job, NULL);
}
