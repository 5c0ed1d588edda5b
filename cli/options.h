// Options: tables that describe them and bind each to a typed setting, and the command line that gives them
// values.
#pragma once

#include "lib/stages.h"
#include "lib/text.h"

#include <stddef.h>

// The settings that only the frame reads.
typedef struct {
    char **outputs, **sources; // NULL if there are none
    const char *explain, *repainted, *name, *syntax;
    int frame; // or -1
    int max_blocks, threads;
    bool joins, json, verbose, help, lists_outputs;
} FrameSettings;

// What a value becomes follows from the type of its setting.
typedef enum {
    FIELD_FLAG,   // bool. With words: whether it is not the first
    FIELD_NUMBER, // int or enum. With words: the word's position
    FIELD_TEXT,   // const char *
    FIELD_LIST,   // char **, which ends with NULL
    FIELD_OTHER   // the option must have a `parse`
} FieldType;

typedef struct {
    size_t offset;
    FieldType type;
    bool is_of_frame;
} Field;

// clang-format off
#define FIELD_IN(Type, member, is_of_frame)                                                                  \
    {offsetof(Type, member),                                                                                 \
     _Generic(((Type *)0)->member, bool: FIELD_FLAG, int: FIELD_NUMBER, unsigned: FIELD_NUMBER,              \
              const char *: FIELD_TEXT, char **: FIELD_LIST, default: FIELD_OTHER),                          \
     is_of_frame}
// clang-format on
#define SETTING(member) FIELD_IN(Settings, member, false)
#define SHARED_SETTING(member) FIELD_IN(SharedSettings, member, false)
#define FRAME_SETTING(member) FIELD_IN(FrameSettings, member, true)

typedef struct OutputKind OutputKind;

// A table of these ends with an empty entry.
typedef struct {
    const char *name;
    const char *value; // what help calls the value; NULL for a flag; "a|b|c" allows just those words
    const char *help;
    Field field;
    // An error that begins with "takes" gets the option's name before it.
    bool (*parse)(const char *text, void *setting, GError **error);
    const char *otherwise; // the value if it is not given, in place of the tool's default
    char letter;
    int least, most;     // if most is set, the value is a whole number in this range
    const char *outputs; // if set, the option needs one of these kinds of output, as in "inc h c"
    bool repeats;        // otherwise the last value counts
    bool recorded;       // in the manifest

    // For an option that can name a file to read. The manifest then says where that file is.
    bool (*names_file)(const char *value);
    bool has_stem;  // % stands for the input's stem. A list gets a path for each input
    bool is_source; // the file counts among the asset's sources
    bool is_input;  // such options stand in for the arguments, and their files make one job

    const OutputKind *writes; // the value is the path of such an output
} Option;

// For `names_file`.
bool always(const char *value);

// Sets the option's setting, within `settings`, from values that end with NULL and outlive it.
bool option_apply(const Option *option, char **values, void *settings, GError **error);

typedef struct {
    const Option *option;
    char **values;
    gboolean flag;
} OptionUse;

static inline bool use_is_given(const OptionUse *use)
{
    return use->values || use->flag;
}

// The value that counts; NULL if there is none.
const char *use_last_value(const OptionUse *use);

typedef struct {
    OptionUse *uses; // one for each option of the command, given or not, and then an empty one
    char **inputs;
    FrameSettings frame;
    Settings *settings;
} CommandLine;

// Takes `count` tables of options, some of which may be NULL. Of two options with one name, the first counts.
CommandLine *command_line_new(const Option *const *tables, int count);
void command_line_free(CommandLine *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CommandLine, command_line_free)

// Fills in `frame`, and `settings`, which must hold the defaults.
bool command_line_parse(CommandLine *line, char **arguments, GError **error);

// The option that was given for this setting, or NULL.
const Option *command_line_given(const CommandLine *line, Field field);
#define GIVEN(line, member) command_line_given(line, (Field)SETTING(member))

// The option if it was given, or NULL.
const Option *command_line_has(const CommandLine *line, const Option *option);

// Fails if there is an option, with "--NAME has no effect" and then `when`.
bool refuse_option(const Option *given, const char *when, GError **error);

// The same for the first of a table that was given. The table may be NULL.
bool refuse_options(const CommandLine *line, const Option *options, const char *when, GError **error);
