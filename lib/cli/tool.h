// How a tool describes itself to the command-line frame. Its main.c fills in these tables.
#pragma once

#include "lib/asset.h"
#include "lib/cli/options.h"

#include <jansson.h>

typedef struct Job Job;
typedef struct Output Output;

// A table of these ends with an empty entry.
typedef struct {
    const char *extension;
    const char *help;
    GBytes *(*make)(Job *job, const Output *output, const Asset *asset, GError **error);
    // Optional: refuses an asset that this kind cannot hold. It looks at the constants only.
    bool (*accepts)(const Output *output, const Asset *asset, GError **error);
    const void *detail; // for `make` and `accepts`
    int address_bytes;  // the load address, which a packed file leaves out
    bool packable;
    bool names_others; // it needs a path, and is written after the rest
    bool uses_symbols;
    bool goes_first; // so that a kill cannot leave a new output with old dependencies
} OutputKind;

// One -o.
struct Output {
    const OutputKind *kind;
    const Packer *packer; // NULL for a plain file
    char *path;
};

enum {
    MAX_TABLES = 6
};

typedef struct {
    const char *name;
    const char *arguments; // for the usage line; NULL if it takes none
    const char *summary;
    const Option *options[MAX_TABLES];
    const OutputKind *outputs[MAX_TABLES];
    // Optional: checks the options once, before any input is read.
    bool (*check)(const Settings *settings, GError **error);
    bool joins_inputs; // they make one job, not a batch
    bool (*run)(Job *job, GError **error);
    // Optional: puts the arguments that follow the command's name into the frame's own form.
    void (*translate)(GPtrArray *arguments);
} Command;

// What a tool's check adds to the report.
typedef struct {
    int frames; // compared with the art
    GString *text;
    json_t *figures;
} Findings;

// Gets a picture that is not its to keep. Only the indices and the palette are set or, past 256 colours, only
// the pixels. Returns whether it wants the next one.
typedef bool Viewer(void *context, const Image *frame);

typedef struct {
    const char *name;
    const char *summary;
    const Command *commands; // ends with an empty entry
    int block_bytes;         // the unit that the target's disk or cartridge is counted in
    // Reads the job's input: a manifest or a native file.
    Asset *(*load)(Job *job, GError **error);
    // Plays every frame, compares it with the art, and checks the machine's budgets.
    bool (*check)(Job *job, const Asset *asset, Findings *findings, GError **error);
    // Runs the playback model and shows the viewer each frame from `first` on. Fails if there is no such
    // frame.
    bool (*play)(const Asset *asset, int first, Viewer *viewer, void *context, GError **error);
} Tool;

// The whole of main(). Returns the exit status.
int tool_main(const Tool *tool, char **argv);
