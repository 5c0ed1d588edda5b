// A Sparkle script, and the files beside it that it names.
#pragma once

#include "cli/job.h"

typedef struct {
    Job *job;
    char *stem, *name; // the script's path and its file's name, without the extension
    const char *data;  // the ending of the file that bundles are cut from
    GString *text;
} Script;

// Begins the first bundle, whose program starts at `start`.
Script script_begin(Job *job, const Output *output, int start, const char *data);
void script_clear(Script *script);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Script, script_clear)

// Writes the file of data.
bool script_add_data(const Script *script, GBytes *data, GError **error);

// Writes a file of its own, and adds it to the bundle.
bool script_add_program(const Script *script, const char *ending, int address, GBytes *code, GError **error);

void script_begin_bundle(const Script *script);

// Adds a piece of the data to the bundle. From $d000 on it goes to the RAM under I/O.
void script_load(const Script *script, int address, int offset, int size);

// Lets Sparkle copy from a piece that is in memory already.
void script_reuse(const Script *script, int address, int offset, int size);

// Every bundle must end so. It loads this one byte of the data to $0100.
void script_end_bundle(const Script *script, int offset);

GBytes *script_finish(const Script *script);

// For an OutputKind.
bool script_check_name(const Output *output, GError **error);
bool script_is_generated(GBytes *file);
