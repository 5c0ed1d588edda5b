// How a tool describes itself to the command-line frame. Its main.c fills in these tables.
#pragma once

#include "cli/options.h"

#include <jansson.h>

typedef struct Job Job;

enum {
    ALL_INPUTS = -1
};

// One file to write.
typedef struct {
    const OutputKind *kind;
    const Packer *packer; // NULL for a plain file
    char *path;
    bool is_derived; // its name was made from an input's
    int input;       // the one whose share it holds, or ALL_INPUTS
    char *symbol;    // what names in generated source begin with
} Output;

// A table of these ends with an empty entry.
struct OutputKind {
    const char *extension;
    const char *help;
    GBytes *(*make)(Job *job, const Output *output, const Asset *asset, GError **error);
    // Optional: refuses an asset that this kind cannot hold. If the tool has an `outline`, it may be given
    // that.
    bool (*accepts)(const Job *job, const Output *output, const Asset *asset, GError **error);

    const void *detail; // for `make` and `accepts`
    int address_bytes;  // the load address, which a packed file leaves out
    bool packable;
    bool needs_packing; // it holds or describes the packed buffers
    bool names_others;  // it needs a folder to lie in, and is written after the rest
    bool uses_symbols;
    bool gathers; // unless its name has a %, one file holds the assets of a whole batch; see gather.h
    // Optional: whether Beamkit wrote a file of this kind. A name made from an input's then replaces no
    // other.
    bool (*is_ours)(GBytes *file);
    bool is_manifest;
    bool is_for_make; // it is made when all the files are known, and written first, so that a kill cannot
                      // leave a new output with old dependencies
};

enum {
    MAX_TABLES = 12
};

typedef enum {
    INPUTS_APART,  // each makes a job
    INPUTS_JOINED, // all make one
    INPUTS_ASSETS  // each makes a job, and is not art but an asset
} InputUse;

typedef struct {
    const char *name;
    const char *arguments; // for the usage line; NULL if it takes none
    const char *summary;
    const Option *options[MAX_TABLES];
    const OutputKind *outputs[MAX_TABLES];
    InputUse inputs;
    // Optional: refuses options that do not go together, and settles what follows from several. It runs
    // before any input is read, and again when a manifest has given the options that the command line did
    // not.
    bool (*check)(const CommandLine *line, Settings *settings, GError **error);
    // Optional: refuses options that mean nothing to the asset that was loaded, and applies those that change
    // it.
    bool (*check_asset)(Job *job, Asset *asset, GError **error);
    bool (*run)(Job *job, GError **error);
    // Optional: puts the arguments that follow the command's name into the frame's own form.
    void (*translate)(GPtrArray *arguments);
} Command;

// What a tool adds to the report of `verify`.
typedef struct {
    GString *text;
    json_t *figures;
} Report;

typedef struct {
    const char *name;
    const char *summary;
    const Command *commands; // ends with an empty entry
    const Stages *stages;
    const Option *recalled[MAX_TABLES]; // the options that `verify` takes from a manifest, to read the art as
                                        // it was read
    bool keeps_other_sources; // each --source replaces one of the manifest's in turn, not the whole list
    bool reports_without_art; // `report` is also for a native file that has none, and then gets zeros
    // Describes the costs, and fails if they are over a budget.
    bool (*report)(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                   Report *report, GError **error);
} Tool;
