#include "cli/options.h"

#include <string.h>

bool always(const char *value)
{
    return true;
}

static bool has_words(const Option *option)
{
    return option->value && strchr(option->value, '|');
}

// Also puts a word in lower case.
static bool value_to_number(const Option *option, char *value, int *number, GError **error)
{
    if (option->most && !parse_number(value, option->least, option->most, number))
        return fail_usage(error, "--%s takes a number from %d to %d, not '%s'", option->name, option->least,
                          option->most, value);
    if (option->names_file && !*value)
        return fail_usage(error, "--%s names nothing", option->name);
    if (!has_words(option))
        return true;
    *number = word_position(value, option->value, "|");
    if (*number < 0)
        return fail_usage(error, "--%s takes %s, not '%s'", option->name, option->value, value);
    for (; *value; value++)
        *value = g_ascii_tolower(*value);
    return true;
}

static bool store(const Option *option, const char *value, int number, void *setting, GError **error)
{
    if (option->parse) {
        bool is_sound = option->parse(value, setting, error);
        if (!is_sound && error)
            (*error)->code = BEAM_ERROR_USAGE;
        if (!is_sound && error && g_str_has_prefix((*error)->message, "takes "))
            g_prefix_error(error, "--%s ", option->name);
        return is_sound;
    }
    g_assert(option->field.type != FIELD_OTHER);
    if (option->field.type == FIELD_FLAG)
        *(bool *)setting = number;
    else if (option->field.type == FIELD_NUMBER)
        *(int *)setting = number;
    else if (option->field.type == FIELD_TEXT)
        *(const char **)setting = value;
    return true;
}

bool option_apply(const Option *option, char **values, void *settings, GError **error)
{
    void *setting = (char *)settings + option->field.offset;
    if (option->field.type == FIELD_LIST)
        *(char ***)setting = values;
    for (; *values; values++) {
        int number = 0;
        if (!value_to_number(option, *values, &number, error) ||
            ((option->repeats || !values[1]) && !store(option, *values, number, setting, error)))
            return false;
    }
    return true;
}

const char *use_last_value(const OptionUse *use)
{
    return use->values ? use->values[g_strv_length(use->values) - 1] : NULL;
}

CommandLine *command_line_new(const Option *const *tables, int count)
{
    GArray *uses = g_array_new(TRUE, FALSE, sizeof(OptionUse));
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (int table = 0; table < count; table++)
        for (const Option *option = tables[table]; option && option->name; option++)
            if (g_hash_table_add(names, (char *)option->name))
                g_array_append_vals(uses, &(OptionUse){option}, 1);
    CommandLine *line = g_new(CommandLine, 1);
    *line =
        (CommandLine){(void *)g_array_free(uses, FALSE),
                      .frame = {.frame = -1, .max_blocks = INT_MAX, .threads = (int)g_get_num_processors()}};
    return line;
}

void command_line_free(CommandLine *line)
{
    for (OptionUse *use = line->uses; use->option; use++)
        g_strfreev(use->values);
    g_free(line->uses);
    g_strfreev(line->inputs);
    g_free(line->settings);
    g_free(line);
}

static bool collect_values(CommandLine *line, char **arguments, GError **error)
{
    // Values are taken as file names because GLib then leaves their bytes alone, whatever the locale.
    g_autoptr(GArray) entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    for (OptionUse *use = line->uses; use->option; use++) {
        const Option *option = use->option;
        GOptionEntry entry = {option->name, option->letter,
                              .arg = option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                              .arg_data = option->value ? (void *)&use->values : &use->flag};
        g_array_append_val(entries, entry);
    }
    GOptionEntry rest = {G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &line->inputs};
    g_array_append_val(entries, rest);

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, (void *)entries->data, NULL);
    g_auto(GStrv) consumed = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    return g_option_context_parse_strv(context, &consumed, &cause) ||
           fail_usage(error, "%c%s", g_ascii_tolower(cause->message[0]), cause->message + 1);
}

bool command_line_parse(CommandLine *line, char **arguments, GError **error)
{
    if (!collect_values(line, arguments, error))
        return false;
    for (const OptionUse *use = line->uses; use->option; use++) {
        const Option *option = use->option;
        void *settings = option->field.is_of_frame ? (void *)&line->frame : line->settings;
        void *setting = (char *)settings + option->field.offset;
        bool is_sound = use->values ? option_apply(option, use->values, settings, error)
                                    : !(use->flag || option->otherwise) ||
                                          store(option, option->otherwise, true, setting, error);
        if (!is_sound)
            return false;
    }
    return true;
}

const Option *command_line_given(const CommandLine *line, Field field)
{
    for (const OptionUse *use = line->uses; use->option; use++)
        if (use_is_given(use) && use->option->field.offset == field.offset &&
            use->option->field.is_of_frame == field.is_of_frame)
            return use->option;
    return NULL;
}

const Option *command_line_has(const CommandLine *line, const Option *option)
{
    for (const OptionUse *use = line->uses; use->option; use++)
        if (use_is_given(use) && use->option == option)
            return option;
    return NULL;
}

bool refuse_option(const Option *given, const char *when, GError **error)
{
    return !given || fail_usage(error, "--%s has no effect %s", given->name, when);
}

bool refuse_options(const CommandLine *line, const Option *options, const char *when, GError **error)
{
    for (const Option *option = options; option && option->name; option++)
        if (!refuse_option(command_line_has(line, option), when, error))
            return false;
    return true;
}
