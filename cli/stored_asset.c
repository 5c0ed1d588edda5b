#include "cli/stored_asset.h"

#include "cli/files.h"
#include "cli/reduce_options.h"
#include "lib/paths.h"

void stored_asset_clear(StoredAsset *stored)
{
    g_clear_pointer(&stored->asset, asset_free);
    provenance_clear(&stored->provenance);
}

bool stored_asset_open(Job *job, const Host *host, StoredAsset *stored, GError **error)
{
    const Stages *stages = job->tool->stages;
    g_autoptr(GBytes) file = host_read(host, job->input, error);
    if (!file)
        return false;
    if (is_manifest(job->input, file))
        stored->asset = manifest_read(host, job->input, file, job->tool->name, &stored->provenance, error);
    else if (stages->open_native)
        stored->asset = stages->open_native(host, job->settings, job->input, file, error);
    else
        return fail(error, "this is not an asset; give the .json file that convert wrote");
    g_autoptr(GPtrArray) sources = provenance_paths(&stored->provenance, job->input);
    return stored->asset &&
           (job->outputs->len == 0 || guard_claim_sources(job->guard, job->input, sources, error));
}

bool stored_asset_load(Job *job, StoredAsset *stored, GError **error)
{
    return stored_asset_open(job, &job->host, stored, error) &&
           (!job->command->check_asset || job->command->check_asset(job, stored->asset, error));
}

GPtrArray *stored_asset_sources(const Job *job, const StoredAsset *stored)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (char **given = job->line->frame.sources; given && *given; given++)
        g_ptr_array_add(paths, pattern_expand(*given, job->input));
    const json_t *own = paths->len && !job->tool->keeps_other_sources ? NULL : stored->provenance.sources;
    while (paths->len < json_array_size(own))
        g_ptr_array_add(paths, path_beside(job->input, json_string_value(json_array_get(own, paths->len))));
    return paths;
}

// Takes a string or an array of them. Anything else counts as an empty string, which no option takes.
static char **recorded_values(const json_t *recorded)
{
    size_t count = MAX(json_array_size(recorded), 1);
    char **values = g_new0(char *, count + 1);
    for (size_t at = 0; at < count; at++) {
        const char *text =
            json_string_value(json_is_array(recorded) ? json_array_get(recorded, at) : recorded);
        values[at] = g_strdup(text ? text : "");
    }
    return values;
}

static void recall_files(Job *job, const Option *option, const json_t *recorded, guint source_count)
{
    guint count = option->field.type == FIELD_LIST ? MAX(source_count, 1) : 1;
    char **paths = g_new0(char *, count + 1);
    for (guint at = 0; at < count; at++) {
        const char *path = json_string_value(json_array_get(recorded, at));
        paths[at] = path ? path_beside(job->input, path) : g_strdup(FILE_UNKNOWN);
    }
    if (json_array_size(recorded) < count)
        host_note(&job->host,
                  "the manifest does not say where the file of --%s is, so it is not compared; name it with "
                  "that option, or convert again",
                  option->name);
    job_set_files(job, option, paths);
}

static bool recall_option(Job *job, const Option *option, const Provenance *provenance, guint source_count,
                          GError **error)
{
    const json_t *recorded = json_object_get(provenance->options, option->name);
    if (!recorded || !option->recorded || command_line_has(job->line, option))
        return true;
    if (!option->value) {
        *(bool *)((char *)job->settings + option->field.offset) = json_is_true(recorded);
        return true;
    }
    char **values = job_keep(job, recorded_values(recorded));
    for (char **value = values; *value; value++)
        job_keep(job, *value);
    const json_t *files = json_object_get(provenance->option_files, option->name);
    if (option->names_file && (files || option->names_file(*values))) {
        recall_files(job, option, files, source_count);
        return true;
    }
    g_autoptr(GError) cause = NULL;
    return option_apply(option, values, job->settings, &cause) ||
           fail(error, "the manifest is damaged: %s", cause->message);
}

// On the command line of `verify`, the % of a file for each source stands for that source's stem.
static void expand_for_sources(Job *job, const OptionUse *use, const GPtrArray *sources)
{
    char **paths = g_new0(char *, sources->len + 1);
    for (guint at = 0; at < sources->len; at++)
        paths[at] = pattern_expand(use_last_value(use), sources->pdata[at]);
    job_set_files(job, use->option, paths);
}

bool stored_asset_recall(Job *job, const StoredAsset *stored, const GPtrArray *sources, GError **error)
{
    for (int table = 0; table < MAX_TABLES; table++)
        for (const Option *option = job->tool->recalled[table]; option && option->name; option++)
            if (!recall_option(job, option, &stored->provenance, sources->len, error))
                return false;
    for (const OptionUse *use = job->line->uses; use->option; use++)
        if (use->values && use->option->has_stem && sources->len > 0)
            expand_for_sources(job, use, sources);
    settings_shared(job->settings)->reduces |= stored->provenance.repainted != NULL;
    return provenance_recall_repainted(&stored->provenance, job->host.repaintings, error) &&
           job->tool->stages->recall(job->settings, stored->asset, sources, error) &&
           (!job->command->check || job->command->check(job->line, job->settings, error));
}

static json_t *describe_value(const Option *option, const char *value)
{
    g_autofree char *shown =
        option->names_file ? g_filename_display_basename(value) : g_utf8_make_valid(value, -1);
    return json_string(shown);
}

static json_t *describe_options(const CommandLine *line)
{
    json_t *options = json_object();
    for (const OptionUse *use = line->uses; use->option; use++) {
        const Option *option = use->option;
        if (option->recorded && use->flag)
            json_object_set_new(options, option->name, json_true());
        if (!option->recorded || !use->values)
            continue;
        json_t *described = option->repeats ? json_array() : describe_value(option, use_last_value(use));
        for (char **value = use->values; option->repeats && *value; value++)
            json_array_append_new(described, describe_value(option, *value));
        json_object_set_new(options, option->name, described);
    }
    return options;
}

typedef struct {
    const Output *output;
    char *folder;
    GHashTable *listed; // paths
} Listing;

// Of paths that go with the job's inputs, a manifest for one input has only its own.
static bool list_paths(const Listing *listing, char *const *paths, guint count, bool are_by_input,
                       json_t *list, GError **error)
{
    for (guint at = 0; at < count; at++) {
        bool is_new = g_hash_table_add(listing->listed, g_strdup(paths[at]));
        bool is_wanted = are_by_input ? listing->output->input == ALL_INPUTS ||
                                            listing->output->input == (int)at || count == 1
                                      : is_new;
        if (path_is_stream(paths[at]) || !is_wanted)
            continue;
        g_autofree char *relative = path_relative_to(listing->folder, paths[at]);
        if (json_array_append_new(list, json_string(relative)) != 0)
            return fail(error, "a manifest cannot hold the path of %s, which is not UTF-8", paths[at]);
    }
    return true;
}

static bool describe_files(const Job *job, const Output *output, Provenance *provenance, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Listing listing = {output, folder, listed};
    if (!list_paths(&listing, (char **)job->sources->pdata, job->sources->len, true, provenance->sources,
                    error))
        return false;
    for (const OptionUse *use = job->line->uses; use->option; use++) {
        g_auto(GStrv) paths = use->option->is_source ? NULL : job_option_files(job, use);
        json_auto_t *list = json_array();
        if (paths && !list_paths(&listing, paths, g_strv_length(paths), true, list, error))
            return false;
        if (json_array_size(list))
            json_object_set(provenance->option_files, use->option->name, list);
    }
    return list_paths(&listing, (char **)job->files_read->pdata, job->files_read->len, false,
                      provenance->also_read, error);
}

GBytes *stored_asset_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    for (guint at = 0; at < asset->buffers->len; at++) {
        g_autofree char *path = manifest_buffer_path(output->path, asset, asset_buffer(asset, at));
        if (!job_add_file(job, path, asset_buffer(asset, at)->packed, error))
            return NULL;
    }
    g_auto(Provenance) provenance = {json_array(), describe_options(job->line), json_object(), json_array()};
    g_autoptr(GPtrArray) repainted = job_repainted_pictures(job, output->input);
    for (guint at = 0; at < repainted->len; at++)
        if (!provenance_add_repainted(&provenance, repainted->pdata[at], error))
            return NULL;
    return describe_files(job, output, &provenance, error)
               ? manifest_write(output->path, job->tool->name, asset, &provenance, error)
               : NULL;
}
