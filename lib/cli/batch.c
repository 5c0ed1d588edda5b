#include "lib/cli/batch.h"

#include "lib/cli/outputs.h"
#include "lib/files.h"
#include "lib/parallel.h"
#include "lib/platform.h"

struct Batch {
    const Command *command;
    GPtrArray *jobs;
    int threads;
    gint64 start_time;

    GMutex lock;                  // over all that follows
    GHashTable *inputs, *outputs; // real paths
    bool *finished;
    guint printed; // jobs
    bool progress_is_shown;
    int status;
};

static bool claim(Batch *batch, const char *path, bool is_output, GError **error)
{
    const char *stream = is_output ? "standard output" : "standard input";
    g_autofree char *key = path_is_stream(path) ? g_strdup(stream) : platform_real_path(path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    if (g_hash_table_contains(is_output ? batch->inputs : batch->outputs, key))
        return fail_usage(error, "%s is an input and cannot be an output too", path);
    if (is_output && g_hash_table_contains(batch->outputs, key))
        return fail_usage(error, "two outputs would both go to %s%s", path_is_stream(path) ? stream : path,
                          batch->jobs->len > 1
                              ? "; in a batch, % stands for each input's stem, and the stems must differ"
                              : "");
    g_hash_table_add(is_output ? batch->outputs : batch->inputs, g_steal_pointer(&key));
    return true;
}

bool batch_claim_input(Batch *batch, const char *path, GError **error)
{
    return claim(batch, path, false, error);
}

bool batch_claim_output(Batch *batch, const char *path, GError **error)
{
    return claim(batch, path, true, error);
}

void batch_show_progress(Batch *batch, const char *input, int percent)
{
    if (g_get_monotonic_time() - batch->start_time < G_USEC_PER_SEC || !platform_is_terminal(stderr))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    const Job *oldest = batch->jobs->pdata[batch->printed];
    if (oldest->input != input)
        return;
    g_autofree char *name = g_filename_display_basename(input);
    (void)fprintf(stderr, "\r[%u/%u] %s: %d%%\033[K", batch->printed + 1, batch->jobs->len, name, percent);
    batch->progress_is_shown = true;
}

static Job *job_new(const Job *shared, char *const *inputs, const GPtrArray *outputs,
                    const GPtrArray *argument_files)
{
    Job *job = g_memdup2(shared, sizeof *shared);
    const char *input = inputs ? *inputs : NULL;
    job->inputs = g_memdup2(inputs, (size_t)job->input_count * sizeof *inputs);
    job->input = input;
    job->subject = input ? input : job->tool->name;
    job->outputs = g_ptr_array_new_with_free_func(output_free);
    job->files_read = g_ptr_array_new_with_free_func(g_free);
    job->messages = g_string_new(NULL);
    job->report = g_string_new(NULL);
    for (guint at = 0; at < argument_files->len; at++)
        g_ptr_array_add(job->files_read, g_strdup(argument_files->pdata[at]));
    for (guint at = 0; at < outputs->len; at++) {
        const Output *output = outputs->pdata[at];
        g_autofree char *path = job_expand(job, output->path);
        g_ptr_array_add(job->outputs, output_new(output->kind, output->packer, path));
    }
    job->symbol = input ? job_symbol(job) : g_strdup("");
    return job;
}

static void job_free(void *pointer)
{
    Job *job = pointer;
    g_free(job->inputs);
    g_free(job->symbol);
    g_ptr_array_unref(job->outputs);
    g_ptr_array_unref(job->files_read);
    g_string_free(job->messages, TRUE);
    g_string_free(job->report, TRUE);
    g_free(job);
}

static bool claim_outputs_of(Job *job, GHashTable *symbols, GError **error)
{
    bool uses_symbols = false;
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        uses_symbols |= output->kind->uses_symbols;
        if (!batch_claim_output(job->batch, output->path, error))
            return false;
    }
    const Job *namesake = g_hash_table_lookup(symbols, job->symbol);
    if (uses_symbols && namesake)
        return fail_usage(
            error, "%s and %s would both be called %s in source; rename one, or convert it alone with --name",
            namesake->input, job->input, job->symbol);
    g_hash_table_insert(symbols, job->symbol, job);
    if (!settings_has(job->settings, "explain"))
        return true;
    g_autofree char *explanation = job_expand(job, settings_text(job->settings, "explain", NULL));
    return batch_claim_output(job->batch, explanation, error);
}

// Finds the clashes that the command line alone shows, before any work is done.
static bool claim_named_files(Batch *batch, char *const *inputs, const GPtrArray *argument_files,
                              GError **error)
{
    int streams = 0;
    for (guint at = 0; at < argument_files->len || (inputs && *inputs); at++) {
        const char *path = at < argument_files->len ? argument_files->pdata[at] : *inputs++;
        if (path_is_stream(path) && ++streams > 1)
            return fail_usage(error, "standard input can be read only once");
        if (!batch_claim_input(batch, path, error))
            return false;
    }
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint at = 0; at < batch->jobs->len; at++)
        if (!claim_outputs_of(batch->jobs->pdata[at], symbols, error))
            return false;
    return true;
}

static void print_finished_jobs(Batch *batch)
{
    if (batch->progress_is_shown)
        (void)fputs("\r\033[K", stderr);
    batch->progress_is_shown = false;
    for (; batch->printed < batch->jobs->len && batch->finished[batch->printed]; batch->printed++) {
        const Job *job = batch->jobs->pdata[batch->printed];
        if (job->report->len && (fputs(job->report->str, stdout) == EOF || fflush(stdout) != 0)) {
            (void)fprintf(stderr, "%s: error: cannot write to standard output\n", job->tool->name);
            batch->status = MAX(batch->status, BEAM_ERROR_INPUT);
        }
        (void)fputs(job->messages->str, stderr);
    }
}

static void run_job(void *context, int number)
{
    Batch *batch = context;
    Job *job = batch->jobs->pdata[number];
    // The last jobs of a batch get the threads that would otherwise fall idle.
    job->threads = MAX(batch->threads / ((int)batch->jobs->len - number), 1);
    g_autoptr(GError) error = NULL;
    job->files = file_set_new();
    if (!batch->command->run(job, &error) || !file_set_commit(job->files, &error))
        g_string_append_printf(job->messages, "%s: error: %s\n", job->subject, error->message);
    g_clear_pointer(&job->files, file_set_free);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&batch->lock);
    if (error)
        batch->status = MAX(batch->status, batch->jobs->len == 1 ? error->code : BEAM_ERROR_INPUT);
    batch->finished[number] = true;
    print_finished_jobs(batch);
}

int batch_run(const Tool *tool, const Command *command, const Settings *settings,
              const GPtrArray *argument_files, GError **error)
{
    g_autoptr(GPtrArray) outputs = outputs_parse(command, settings, error);
    if (!outputs)
        return BEAM_ERROR_USAGE;
    guint input_count = settings->inputs ? g_strv_length(settings->inputs) : 0;
    guint count = command->joins_inputs || settings->inputs_are_options ? 1 : MAX(input_count, 1);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(job_free);
    g_autoptr(GHashTable) claimed_inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) claimed_outputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree bool *finished = g_new0(bool, count);
    Batch batch = {.command = command,
                   .jobs = jobs,
                   .threads = settings_number(settings, "jobs", (int)g_get_num_processors()),
                   .start_time = g_get_monotonic_time(),
                   .inputs = claimed_inputs,
                   .outputs = claimed_outputs,
                   .finished = finished};
    g_mutex_init(&batch.lock);
    Job shared = {
        .tool = tool, .settings = settings, .batch = &batch, .input_count = (int)(input_count / count)};
    for (guint at = 0; at < count; at++)
        g_ptr_array_add(
            jobs, job_new(&shared, settings->inputs ? settings->inputs + at : NULL, outputs, argument_files));

    if (claim_named_files(&batch, settings->inputs, argument_files, error))
        parallel_for((int)count, batch.threads, run_job, &batch);
    else
        batch.status = BEAM_ERROR_USAGE;
    g_mutex_clear(&batch.lock);
    return batch.status;
}
