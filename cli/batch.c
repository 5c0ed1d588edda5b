#include "cli/batch.h"

#include "cli/commands.h"
#include "cli/gather.h"
#include "cli/outputs.h"
#include "cli/platform.h"
#include "lib/parallel.h"
#include "lib/paths.h"

#include <pthread.h>

struct Batch {
    Job *jobs;
    int count, threads;
    gint64 start_time;
    Job *gatherer; // may be NULL

    pthread_mutex_t lock; // over all that follows; not GLib's, which ThreadSanitizer cannot see
    bool *finished;
    int printed; // jobs
    bool progress_is_shown;
    int status;
};

static void show_progress(Job *job, int percent)
{
    Batch *batch = job->batch;
    if (g_get_monotonic_time() - batch->start_time < G_USEC_PER_SEC || !platform_is_terminal(stderr))
        return;
    g_autofree char *name = g_filename_display_basename(job->input);
    pthread_mutex_lock(&batch->lock);
    if (job == &batch->jobs[batch->printed]) {
        (void)fprintf(stderr, "\r[%d/%d] %s: %d%%\033[K", batch->printed + 1, batch->count, name, percent);
        batch->progress_is_shown = true;
    }
    pthread_mutex_unlock(&batch->lock);
}

static bool claim_inputs(Guard *guard, char *const *paths, guint count, int *streams, GError **error)
{
    for (guint at = 0; at < count; at++) {
        if (path_is_stream(paths[at]) && ++*streams > 1)
            return fail_usage(error, "standard input can be read only once");
        if (!guard_claim_input(guard, paths[at], error))
            return false;
    }
    return true;
}

// `symbols` has the input that each name in generated source belongs to.
static bool claim_outputs(const Job *job, GHashTable *symbols, GError **error)
{
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        char *input = job->sources->pdata[MAX(output->input, 0)];
        if (!guard_claim_output(job->guard, output->path, error))
            return false;
        if (!output->kind->uses_symbols)
            continue;
        const char *namesake = g_hash_table_lookup(symbols, output->symbol);
        if (namesake && namesake != input)
            return fail_usage(
                error,
                "%s and %s would both be called %s in source; rename one, or convert it alone with --name",
                namesake, input, output->symbol);
        g_hash_table_insert(symbols, output->symbol, input);
    }
    bool is_free = true;
    int explanations = !job->host.explain ? 0 : job->tool->stages->encode_part ? job->input_count : 1;
    for (int at = 0; is_free && at < explanations; at++) {
        Output *output = job_explanation(job, job->sources->pdata[at]);
        is_free = guard_claim_output(job->guard, output->path, error);
        output_free(output);
    }
    return is_free;
}

static void survey_job(void *batch, int number)
{
    job_survey(&((Batch *)batch)->jobs[number]);
}

// Finds the clashes that the command line shows and then, in a batch, those with the files that maps and
// manifests name. So no job can replace what a later one will read.
static bool claim_files(Batch *batch, GError **error)
{
    const Job *first = batch->jobs;
    int streams = 0;
    if (!claim_inputs(first->guard, (char **)first->argument_files->pdata, first->argument_files->len,
                      &streams, error))
        return false;
    for (const Job *job = first; job < first + batch->count; job++)
        if (!claim_inputs(job->guard, (char **)job->sources->pdata, job->sources->len, &streams, error))
            return false;
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Job *job = first; job < first + batch->count; job++)
        if (!claim_outputs(job, symbols, error))
            return false;
    if (batch->gatherer &&
        !(claim_outputs(batch->gatherer, symbols, error) && job_check_places(batch->gatherer, error)))
        return false;
    bool only_reads =
        first->outputs->len == 0 && (first->command->inputs == INPUTS_ASSETS || !first->tool->stages->read);
    if (batch->count > 1 && !only_reads)
        parallel_for(batch->count, batch->threads, survey_job, batch);
    return guard_check_inputs(first->guard, error);
}

static void print_finished_jobs(Batch *batch)
{
    if (batch->progress_is_shown)
        (void)fputs("\r\033[K", stderr);
    batch->progress_is_shown = false;
    for (; batch->printed < batch->count && batch->finished[batch->printed]; batch->printed++) {
        const Job *job = &batch->jobs[batch->printed];
        if (job->report->len && (fputs(job->report->str, stdout) == EOF || fflush(stdout) != 0)) {
            (void)fprintf(stderr, "%s: error: cannot write to standard output\n", job->tool->name);
            batch->status = MAX(batch->status, EXIT_FAILED);
        }
        (void)fputs(job->voice.messages->str, stderr);
    }
}

static void run_job(void *context, int number)
{
    Batch *batch = context;
    Job *job = &batch->jobs[number];
    // The last jobs of a batch get the threads that would otherwise fall idle.
    job->host.threads = MAX(batch->threads / (batch->count - number), 1);
    g_autoptr(GError) error = NULL;
    bool is_done = job_run(job, &error);

    pthread_mutex_lock(&batch->lock);
    if (!is_done)
        batch->status = MAX(batch->status,
                            batch->count == 1 && error->code == BEAM_ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED);
    batch->finished[number] = true;
    print_finished_jobs(batch);
    pthread_mutex_unlock(&batch->lock);
}

static void run_gatherer(Batch *batch)
{
    for (int at = 0; at < batch->count; at++)
        gather_add(batch->gatherer, &batch->jobs[at]);
    g_autoptr(GError) error = NULL;
    if (!job_run(batch->gatherer, &error))
        batch->status = MAX(batch->status, error->code == BEAM_ERROR_USAGE ? EXIT_USAGE : EXIT_FAILED);
    (void)fputs(batch->gatherer->voice.messages->str, stderr);
}

// The arguments, or else the files of the options that stand in for them, in the order of their table.
static GPtrArray *list_inputs(const CommandLine *line)
{
    GPtrArray *inputs = g_ptr_array_new();
    for (char **input = line->inputs; input && *input; input++)
        g_ptr_array_add(inputs, *input);
    for (const OptionUse *use = line->uses; use->option; use++)
        if (use->option->is_input && use->values)
            g_ptr_array_add(inputs, (char *)use_last_value(use));
    return inputs;
}

int batch_run(const Tool *tool, const Command *command, const CommandLine *line,
              const GPtrArray *argument_files, GError **error)
{
    g_autoptr(GPtrArray) patterns = outputs_parse(command, line, error);
    if (!patterns)
        return EXIT_USAGE;
    g_autoptr(GPtrArray) inputs = list_inputs(line);
    int count = command->inputs == INPUTS_JOINED || line->frame.joins || !line->inputs ? 1 : (int)inputs->len;
    g_autoptr(Guard) guard = guard_new(inputs->len > 1 && line->inputs);
    g_autofree Job *jobs = g_new(Job, (size_t)count);
    g_autofree bool *finished = g_new0(bool, (size_t)count);
    Batch batch = {jobs, count, line->frame.threads, g_get_monotonic_time(), .finished = finished};
    pthread_mutex_init(&batch.lock, NULL);
    const Job unstarted = {tool,  command, line,          argument_files,
                           guard, &batch,  show_progress, .host.threads = 1};
    g_autoptr(GPtrArray) gathered_patterns = count > 1 ? gather_take_patterns(patterns) : NULL;
    Job gatherer = unstarted;
    if (gathered_patterns) {
        static const Command gather = {.run = run_gather};
        gatherer.command = &gather;
        job_start(&gatherer, (char **)inputs->pdata, count, gathered_patterns);
        gatherer.host.explain = NULL;
        batch.gatherer = &gatherer;
    }
    for (int at = 0; at < count; at++) {
        jobs[at] = unstarted;
        jobs[at].gatherer = batch.gatherer;
        job_start(&jobs[at], inputs->len ? (char **)inputs->pdata + at : NULL, (int)inputs->len / count,
                  patterns);
    }
    if (claim_files(&batch, error)) {
        parallel_for(count, batch.threads, run_job, &batch);
        if (batch.gatherer)
            run_gatherer(&batch);
    } else {
        batch.status = EXIT_USAGE;
    }
    if (batch.gatherer)
        job_clear(batch.gatherer);
    for (int at = 0; at < count; at++)
        job_clear(&jobs[at]);
    pthread_mutex_destroy(&batch.lock);
    return batch.status;
}
