#include "lib/cli/tool.h"

#include "lib/cli/arguments.h"
#include "lib/cli/batch.h"
#include "lib/cli/manual.h"
#include "lib/platform.h"

static int print_text(const GString *text)
{
    return fputs(text->str, stdout) == EOF || fflush(stdout) != 0 ? BEAM_ERROR_INPUT : 0;
}

static void write_version(const Tool *tool, GString *text)
{
    g_string_append_printf(text, "%s (Beamkit) %s\n", tool->name, BEAMKIT_VERSION);
}

// What may stand in place of a command.
static const struct {
    const char *names;
    void (*write)(const Tool *tool, GString *text);
} texts[] = {{"--help -h help", write_tool_help},
             {"--version", write_version},
             {"--man", write_man_page},
             {"--bash-completion", write_bash_completion},
             {"--zsh-completion", write_zsh_completion}};

// The files of the options that are inputs, in the order of their table.
static bool take_inputs_from_options(Settings *settings, GError **error)
{
    g_autoptr(GStrvBuilder) inputs = g_strv_builder_new();
    for (guint at = 0; at < settings->all->len; at++) {
        const Option *option = settings_option(settings, at);
        if (!option->is_input || !settings_has(settings, option->name))
            continue;
        if (settings->inputs)
            return fail_usage(error, "--%s and %s are two ways to name the input; use one of them",
                              option->name, settings->inputs[0]);
        g_strv_builder_add(inputs, settings_text(settings, option->name, NULL));
        settings->inputs_are_options = true;
    }
    if (settings->inputs_are_options)
        settings->inputs = g_strv_builder_end(inputs);
    return true;
}

static bool check_settings(const Command *command, const Settings *settings, GError **error)
{
    if (command->arguments && !settings->inputs)
        return fail_usage(error, "no input; the form is: %s %s", command->name, command->arguments);
    if (!command->arguments && settings->inputs)
        return fail_usage(error, "%s takes no input", command->name);
    return !command->check || command->check(settings, error);
}

static int run_command(const Tool *tool, const Command *command, GPtrArray *words,
                       const GPtrArray *argument_files, GError **error)
{
    if (command->translate)
        command->translate(words);
    g_ptr_array_add(words, NULL);

    g_autoptr(Settings) settings = command_settings(command);
    if (!settings_parse(settings, (char **)words->pdata, error))
        return BEAM_ERROR_USAGE;
    if (settings_has(settings, "help")) {
        g_autoptr(GString) help = g_string_new(NULL);
        write_command_help(tool, command, help);
        return print_text(help);
    }
    if (!take_inputs_from_options(settings, error) || !check_settings(command, settings, error))
        return BEAM_ERROR_USAGE;
    return batch_run(tool, command, settings, argument_files, error);
}

static int run_tool(const Tool *tool, char **arguments, GError **error)
{
    g_autoptr(GPtrArray) argument_files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) words = arguments_expand(arguments, argument_files, error);
    if (!words)
        return BEAM_ERROR_USAGE;
    const char *name = words->len ? words->pdata[0] : "";
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = 0; at < G_N_ELEMENTS(texts); at++) {
        if (word_position(name, texts[at].names, " ") >= 0) {
            texts[at].write(tool, text);
            return print_text(text);
        }
    }
    for (const Command *command = tool->commands; command->name; command++) {
        if (g_str_equal(command->name, name))
            return run_command(tool, command, words, argument_files, error);
        g_string_append_printf(text, "%s, ", command->name);
    }
    (void)fail_usage(error, "the first argument must be %sor --help", text->str);
    return BEAM_ERROR_USAGE;
}

int tool_main(const Tool *tool, char **argv)
{
    g_auto(GStrv) arguments = platform_start(argv);
    g_autoptr(GError) error = NULL;
    int status = run_tool(tool, arguments + 1, &error);
    if (error)
        (void)fprintf(stderr, "%s: error: %s\n", tool->name, error->message);
    return status;
}
