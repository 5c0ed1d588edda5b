// Options: their descriptions, and the values that a command line gave them.
#pragma once

#include "lib/error.h"

// A table of these ends with an empty entry.
typedef struct {
    const char *name;
    const char *value; // what help calls the value; NULL for a flag; "a|b|c" allows just those words
    const char *help;
    char letter;
    int least, most;     // if most is set, the value is a whole number in this range
    const char *outputs; // if set, the option needs one of these kinds of output, as in "inc h c"
    bool repeats;        // otherwise the last value counts
    bool recorded;       // in the manifest
    bool may_be_path;
    bool is_input; // such options stand in for the arguments, and their files make one job
} Option;

typedef struct {
    const Option *option;
    char **values;
    gboolean flag;
} Setting;

typedef struct {
    GArray *all; // of Setting: one for each option of the command, given or not
    char **inputs;
    bool inputs_are_options;
} Settings;

// Takes `count` tables of options, some of which may be NULL.
Settings *settings_new(const Option *const *tables, int count);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

bool settings_parse(Settings *settings, char **arguments, GError **error);

static inline const Option *settings_option(const Settings *settings, guint number)
{
    return g_array_index(settings->all, Setting, number).option;
}

static inline bool setting_is_given(const Setting *setting)
{
    return setting->values || setting->flag;
}

// An option that the command does not have counts as not given.
bool settings_has(const Settings *settings, const char *name);
const char *settings_text(const Settings *settings, const char *name, const char *otherwise);
int settings_number(const Settings *settings, const char *name, int otherwise);
char *settings_word(const Settings *settings, const char *name); // of an "a|b|c" option, whose default is a
char *const *settings_list(const Settings *settings, const char *name); // never NULL

// Where a word stands in a list such as "a|b|c", ignoring case; -1 if it is not there.
int word_position(const char *word, const char *list, const char *separator);

// Decimal, or hexadecimal after $ or 0x.
bool parse_number(const char *text, int least, int most, int *number);

// Up to `room` of them, with any of the separators between. Returns how many, or 0 if the text is anything
// else.
int parse_numbers(const char *text, const char *separators, int least, int most, int *numbers, int room);
