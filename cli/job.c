#include "cli/job.h"

#include "cli/files.h"
#include "cli/outputs.h"
#include "formats/explanation.h"
#include "formats/signature.h"
#include "lib/memory.h"
#include "lib/paths.h"
#include "lib/reduce/repaintings.h"

enum {
    SMALL_ALLOCATIONS = 4 << 20 // bytes; they are not checked one by one
};

void job_note_read(Job *job, const char *path)
{
    if (!g_ptr_array_find_with_equal_func(job->files_read, path, g_str_equal, NULL))
        g_ptr_array_add(job->files_read, g_strdup(path));
}

static GBytes *read_file(const Host *host, const char *path, bool must_be_plain, GError **error)
{
    Job *job = ((Voice *)host->context)->job;
    if (must_be_plain && is_special_file(path))
        return fail_null(error, "it is not a plain file"); // reading a pipe or a device might never end
    if (path_is_stream(path) && job->standard_input)
        return g_bytes_ref(job->standard_input);
    GBytes *bytes = guard_claim_input(job->guard, path, error) ? file_read(path, error) : NULL;
    if (bytes && path_is_stream(path))
        job->standard_input = g_bytes_ref(bytes);
    if (bytes)
        job_note_read(job, path);
    return bytes;
}

static const char *subject_of(const Job *job)
{
    return job->input_count == 1 ? job->input : job->tool->name;
}

static bool is_input(const Job *job, const char *path)
{
    for (int at = 0; path && at < job->input_count; at++)
        if (g_str_equal(job->sources->pdata[at], path))
            return true;
    return false;
}

static void say(const Host *host, MessageKind kind, const char *text)
{
    const Voice *voice = host->context;
    if (kind != MESSAGE_DETAIL || voice->job->line->frame.verbose)
        g_string_append_printf(voice->messages, "%s: %s: %s\n",
                               host->subject ? host->subject : subject_of(voice->job),
                               kind == MESSAGE_ERROR ? "error" : "note", text);
}

static void progress(const Host *host, int done, int total)
{
    Job *job = ((Voice *)host->context)->job;
    job->show_progress(job, done * 100 / total);
}

Output *job_explanation(const Job *job, const char *input)
{
    static const OutputKind kind = {"png", .is_ours = picture_is_signed};
    const char *pattern = job->line->frame.explain;
    Output output = {&kind, .path = (char *)pattern, .is_derived = pattern_has_stem(pattern)};
    return output_for(&output, job->tool->stages->encode_part && is_input(job, input) ? input : job->input,
                      NULL);
}

static void explain(const Host *host, const Image *art, const GArray *marks)
{
    Job *job = ((Voice *)host->context)->job;
    Output *output = job_explanation(job, host->subject);
    if (!(marks && marks->len) && g_hash_table_contains(job->explanations, output->path)) {
        output_free(output);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = explanation_write(art, marks, &error);
    if (file)
        g_hash_table_insert(job->explanations, g_strdup(output->path), picture_sign(file));
    else
        host_note(host, "--explain has no picture: %s", error->message);
    output_free(output);
}

Host job_host(Voice *voice)
{
    const Host *own = &voice->job->host;
    return (Host){
        read_file, say, progress, .context = voice, .threads = own->threads, .repaintings = own->repaintings};
}

void *job_keep(Job *job, void *pointer)
{
    g_ptr_array_add(job->kept, pointer);
    return pointer;
}

char **job_option_files(const Job *job, const OptionUse *use)
{
    const Option *option = use->option;
    const char *value = use_last_value(use);
    if (!value || !option->names_file || !option->names_file(value))
        return NULL;
    int count = option->field.type == FIELD_LIST ? job->input_count : 1;
    char **paths = g_new0(char *, (size_t)count + 1);
    for (int at = 0; at < count; at++)
        paths[at] = option->has_stem ? pattern_expand(value, job->sources->pdata[at]) : g_strdup(value);
    return paths;
}

void job_set_files(Job *job, const Option *option, char **paths)
{
    job_keep(job, paths);
    for (char **path = paths; *path; path++)
        job_keep(job, *path);
    void *setting = (char *)job->settings + option->field.offset;
    if (option->field.type == FIELD_LIST)
        *(char ***)setting = paths;
    else
        *(const char **)setting = *paths;
}

static void add_outputs(Job *job, const GPtrArray *patterns)
{
    bool has_parts =
        job->command->inputs == INPUTS_JOINED && job->tool->stages->encode_part && job->input_count > 1;
    for (guint at = 0; at < patterns->len; at++) {
        const Output *pattern = patterns->pdata[at];
        bool is_for_each = has_parts && pattern->is_derived;
        for (int input = 0; input < (is_for_each ? job->input_count : 1); input++) {
            Output *output = output_for(pattern, job->sources->pdata[input], job->line->frame.name);
            output->input = is_for_each ? input : ALL_INPUTS;
            g_ptr_array_add(job->outputs, output);
        }
    }
}

void job_start(Job *job, char *const *inputs, int input_count, const GPtrArray *patterns)
{
    job->settings = g_memdup2(job->line->settings, job->tool->stages->settings_size);
    job->input = input_count ? *inputs : NULL;
    job->input_count = input_count;
    job->sources = g_ptr_array_new();
    job->outputs = g_ptr_array_new_with_free_func(output_free);
    job->files_read = g_ptr_array_new_with_free_func(g_free);
    job->kept = g_ptr_array_new_with_free_func(g_free);
    job->old_buffers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    job->explanations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    job->report = g_string_new(NULL);
    job->voice = (Voice){job, g_string_new(NULL)};
    job->host = job_host(&job->voice);
    job->host.explain = job->line->frame.explain ? explain : NULL;
    for (int at = 0; at < input_count; at++)
        g_ptr_array_add(job->sources, inputs[at]);
    add_outputs(job, patterns);
    for (const OptionUse *use = job->line->uses; use->option; use++) {
        char **paths = job_option_files(job, use);
        if (paths)
            job_set_files(job, use->option, paths);
        if (paths && use->option->is_source)
            g_ptr_array_add(job->sources, *paths);
    }
}

void job_clear(Job *job)
{
    g_free(job->settings);
    g_clear_pointer(&job->asset, asset_free);
    g_clear_pointer(&job->gathered, g_ptr_array_unref);
    g_ptr_array_unref(job->sources);
    g_ptr_array_unref(job->outputs);
    g_ptr_array_unref(job->files_read);
    g_ptr_array_unref(job->kept);
    g_hash_table_unref(job->old_buffers);
    g_hash_table_unref(job->explanations);
    g_string_free(job->report, TRUE);
    g_string_free(job->voice.messages, TRUE);
}

bool job_add_file(Job *job, const char *path, GBytes *content, GError **error)
{
    if (!guard_claim_output(job->guard, path, error))
        return false;
    file_set_add(job->files, path, content);
    return true;
}

bool job_check_places(Job *job, GError **error)
{
    bool is_safe = true;
    for (guint at = 0; is_safe && at < job->outputs->len; at++)
        is_safe = guard_check_place(job->guard, job->outputs->pdata[at], job->old_buffers, error);
    for (int at = 0; is_safe && job->line->frame.explain && at < job->input_count; at++) {
        Output *output = job_explanation(job, job->sources->pdata[at]);
        is_safe = guard_check_place(job->guard, output, NULL, error);
        output_free(output);
    }
    return is_safe;
}

// They are most wanted when the job fails, so they are a set of their own.
static bool write_explanations(Job *job, GError **error)
{
    if (!guard_check_inputs(job->guard, NULL))
        return true; // one of them may be the input that was refused
    g_autoptr(FileSet) set = file_set_new();
    GHashTableIter next;
    g_hash_table_iter_init(&next, job->explanations);
    for (void *path, *picture; g_hash_table_iter_next(&next, &path, &picture);)
        file_set_add(set, path, picture);
    return file_set_commit(set, error);
}

char *job_describe_error(const Job *job, const GError *error)
{
    const char *file = error_file(error);
    return file && !is_input(job, file) ? g_strconcat(file, ": ", error->message, NULL)
                                        : g_strdup(error->message);
}

static void say_error(Job *job, const GError *error)
{
    g_autofree char *text = job_describe_error(job, error);
    Host about = host_about(&job->host, is_input(job, error_file(error)) ? error_file(error) : NULL);
    say(&about, MESSAGE_ERROR, text);
}

bool job_run(Job *job, GError **error)
{
    job->files = file_set_new();
    job->host.repaintings = repaintings_new();
    bool has_run = memory_check(1, SMALL_ALLOCATIONS, error) && job->command->run(job, error);
    g_clear_pointer(&job->artwork, job->tool->stages->free_artwork);
    g_clear_pointer(&job->host.repaintings, repaintings_free);
    g_clear_pointer(&job->standard_input, g_bytes_unref);
    g_autoptr(GError) trouble = NULL;
    bool is_done =
        write_explanations(job, has_run ? error : &trouble) && has_run && file_set_commit(job->files, error);
    if (!is_done)
        say_error(job, *error);
    if (trouble)
        say_error(job, trouble);
    g_clear_pointer(&job->files, file_set_free);
    g_hash_table_remove_all(job->explanations);
    return is_done;
}
