#include "lib/cli/options.h"

#include <string.h>

Settings *settings_new(const Option *const *tables, int count)
{
    Settings *settings = g_new0(Settings, 1);
    settings->all = g_array_new(FALSE, FALSE, sizeof(Setting));
    for (int table = 0; table < count; table++) {
        for (const Option *option = tables[table]; option && option->name; option++) {
            Setting setting = {.option = option};
            g_array_append_val(settings->all, setting);
        }
    }
    return settings;
}

void settings_free(Settings *settings)
{
    for (guint at = 0; at < settings->all->len; at++)
        g_strfreev(g_array_index(settings->all, Setting, at).values);
    g_array_unref(settings->all);
    g_strfreev(settings->inputs);
    g_free(settings);
}

int word_position(const char *word, const char *list, const char *separator)
{
    g_auto(GStrv) words = g_strsplit(list, separator, -1);
    for (int at = 0; words[at]; at++)
        if (g_ascii_strcasecmp(words[at], word) == 0)
            return at;
    return -1;
}

bool parse_number(const char *text, int least, int most, int *number)
{
    int prefix = text[0] == '$' ? 1 : 2 * g_str_has_prefix(text, "0x");
    gint64 value;
    if (!g_ascii_string_to_signed(text + prefix, prefix ? 16 : 10, least, most, &value, NULL))
        return false;
    *number = (int)value;
    return true;
}

static bool check_value(const Option *option, char *value, GError **error)
{
    int number;
    if (option->most && !parse_number(value, option->least, option->most, &number))
        return fail_usage(error, "--%s takes a number from %d to %d, not '%s'", option->name, option->least,
                          option->most, value);
    if (!strchr(option->value, '|'))
        return true;
    if (word_position(value, option->value, "|") < 0)
        return fail_usage(error, "--%s takes %s, not '%s'", option->name, option->value, value);
    for (; *value; value++)
        *value = g_ascii_tolower(*value);
    return true;
}

bool settings_parse(Settings *settings, char **arguments, GError **error)
{
    // Values are taken as file names because GLib then leaves their bytes alone, whatever the locale.
    guint count = settings->all->len;
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, count + 2);
    for (guint at = 0; at < count; at++) {
        Setting *setting = &g_array_index(settings->all, Setting, at);
        const Option *option = setting->option;
        entries[at] = (GOptionEntry){option->name, option->letter,
                                     .arg = option->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                                     .arg_data = option->value ? (void *)&setting->values : &setting->flag};
    }
    entries[count] =
        (GOptionEntry){G_OPTION_REMAINING, .arg = G_OPTION_ARG_FILENAME_ARRAY, .arg_data = &settings->inputs};

    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) consumed = g_strdupv(arguments);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &consumed, &cause))
        return fail_usage(error, "%c%s", g_ascii_tolower(cause->message[0]), cause->message + 1);

    for (guint at = 0; at < count; at++) {
        const Setting *setting = &g_array_index(settings->all, Setting, at);
        for (char **value = setting->values; value && *value; value++)
            if (!check_value(setting->option, *value, error))
                return false;
    }
    return true;
}

static const Setting *find_given(const Settings *settings, const char *name)
{
    for (guint at = 0; at < settings->all->len; at++) {
        const Setting *setting = &g_array_index(settings->all, Setting, at);
        if (g_str_equal(setting->option->name, name) && setting_is_given(setting))
            return setting;
    }
    return NULL;
}

bool settings_has(const Settings *settings, const char *name)
{
    return find_given(settings, name) != NULL;
}

char *const *settings_list(const Settings *settings, const char *name)
{
    static char *const none[] = {NULL};
    const Setting *setting = find_given(settings, name);
    return setting && setting->values ? setting->values : none;
}

const char *settings_text(const Settings *settings, const char *name, const char *otherwise)
{
    const char *last = otherwise;
    for (char *const *value = settings_list(settings, name); *value; value++)
        last = *value;
    return last;
}

int settings_number(const Settings *settings, const char *name, int otherwise)
{
    int number;
    return parse_number(settings_text(settings, name, ""), INT_MIN, INT_MAX, &number) ? number : otherwise;
}

char *settings_word(const Settings *settings, const char *name)
{
    for (guint at = 0; at < settings->all->len; at++) {
        const Option *option = settings_option(settings, at);
        if (g_str_equal(option->name, name)) {
            const char *words = settings_text(settings, name, option->value);
            return g_ascii_strdown(words, (gssize)strcspn(words, "|"));
        }
    }
    return NULL;
}

int parse_numbers(const char *text, const char *separators, int least, int most, int *numbers, int room)
{
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    int count = 0;
    for (; parts[count]; count++)
        if (count == room || !parse_number(parts[count], least, most, &numbers[count]))
            return 0;
    return count;
}
