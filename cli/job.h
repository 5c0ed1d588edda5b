// The work that makes or checks one asset: what it may read and write, and what it has to say.
#pragma once

#include "cli/file_set.h"
#include "cli/guard.h"

typedef struct Batch Batch;

// The context of a job's Host.
typedef struct {
    Job *job;
    GString *messages;
} Voice;

// It explains nothing.
Host job_host(Voice *voice);

struct Job {
    const Tool *tool;
    const Command *command;
    const CommandLine *line;
    const GPtrArray *argument_files;
    Guard *guard;
    Batch *batch;
    void (*show_progress)(Job *job, int percent);

    Host host;
    Settings *settings; // the command line's, with this job's files in them
    const char *input;  // the first; NULL if the command takes none
    int input_count;
    GPtrArray *sources;    // the inputs, and then the files of the options that count as sources
    GPtrArray *outputs;    // of Output
    GPtrArray *files_read; // paths
    Artwork *artwork;

    // See gather.h.
    const Job *gatherer; // NULL if the batch has none
    Asset *asset;        // kept for it
    GPtrArray *gathered; // the gatherer's own: the asset of each input. NULL in any other job

    GPtrArray *kept;          // strings and arrays that the settings point to
    GBytes *standard_input;   // once it has been read
    GHashTable *old_buffers;  // see guard_check_place
    GHashTable *explanations; // from a path to its content
    FileSet *files;           // written once the job has succeeded
    Voice voice;              // for standard error
    GString *report;          // for standard output
};

// Completes a job whose first seven members are set. `patterns` are from outputs_parse.
void job_start(Job *job, char *const *inputs, int input_count, const GPtrArray *patterns);
void job_clear(Job *job);

// Runs the command and writes the files. A failure is also among the messages.
bool job_run(Job *job, GError **error);

// Adds a path to `files_read`, once.
void job_note_read(Job *job, const char *path);

// Returns the pointer, which g_free gets when the job ends.
void *job_keep(Job *job, void *pointer);

// Where --explain puts the picture for an input.
Output *job_explanation(const Job *job, const char *input);

// The paths that a given option names for this job, as an array for g_strfreev; NULL if it names no file.
char **job_option_files(const Job *job, const OptionUse *use);

// Puts such paths, which it takes, in the option's setting.
void job_set_files(Job *job, const Option *option, char **paths);

// Adds a file to those that the job will write. Fails if it is an input or another output.
bool job_add_file(Job *job, const char *path, GBytes *content, GError **error);

// Refuses outputs that would replace what may be the user's own.
bool job_check_places(Job *job, GError **error);

// The message, after the file that it blames unless that is an input.
char *job_describe_error(const Job *job, const GError *error);
