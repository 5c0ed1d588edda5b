// The work on one input: what it may read and write, and what it has to say.
#pragma once

#include "lib/cli/tool.h"
#include "lib/file_set.h"

typedef struct Batch Batch;

struct Job {
    const Tool *tool;
    const Settings *settings;
    Batch *batch;
    const char *input; // NULL if the command takes none
    char **inputs;     // that one, or all if the command joins them
    int input_count;
    const char *subject; // the file that messages are about
    char *symbol;        // what names in generated source begin with
    int threads;
    GPtrArray *outputs;    // of Output, each with its own path
    GPtrArray *files_read; // paths, for the depfile
    FileSet *files;        // written once the job has succeeded
    GString *messages;     // for standard error
    GString *report;       // for standard output
};

// Reads a file that the result depends on. Errors name the file unless it is the job's subject.
GBytes *job_read(Job *job, const char *path, GError **error);

// Counts one more file among those that a manifest names, and returns its place there. The path must outlive
// the job, as the settings do.
int job_add_input(Job *job, const char *path);

// Tells the user what was assumed.
void job_note(Job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Puts the input's stem in place of each %, and % in place of %%.
char *job_expand(const Job *job, const char *pattern);

// What --name, or else the input's stem, becomes in source.
char *job_symbol(const Job *job);

// Adds a file to those that the job will write. Fails if it is an input or another output.
bool job_add_file(Job *job, const char *path, GBytes *content, GError **error);

// Writes the file that --explain names, at once, even though the job may go on to fail.
bool job_explain(Job *job, GBytes *picture, GError **error);

// Refuses early an asset that some output could not hold.
bool job_check_outputs(const Job *job, const Asset *asset, GError **error);

// For an `accepts`: refuses a runnable output if the build could not assemble its player.
bool output_check_player(const Output *output, size_t player_size, const char *assembler, GError **error);

// Makes every output and adds it to the job's files.
bool job_make_outputs(Job *job, const Asset *asset, GError **error);

// Makes one more output, which the command line did not name.
bool job_make_extra_output(Job *job, const Output *output, const Asset *asset, GError **error);

// Reports that `done` parts of `total` are finished. The first argument is the Job.
void job_progress(void *job, int done, int total);
