#include "cli/main.h"

#include "cli/arguments.h"
#include "cli/batch.h"
#include "cli/manual.h"
#include "cli/platform.h"
#include "cli/reduce_options.h"

static int print_text(const GString *text)
{
    return fputs(text->str, stdout) == EOF || fflush(stdout) != 0 ? EXIT_FAILED : 0;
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

static bool check_inputs(const Command *command, const CommandLine *line, GError **error)
{
    bool has_input = line->inputs;
    for (const OptionUse *use = line->uses; use->option; use++) {
        if (use->option->is_input && use->values && line->inputs)
            return fail_usage(error, "--%s and %s are two ways to name the input; use one of them",
                              use->option->name, line->inputs[0]);
        has_input |= use->option->is_input && use->values;
    }
    if (command->arguments && !has_input)
        return fail_usage(error, "no input; the form is: %s %s", command->name, command->arguments);
    return command->arguments || !has_input || fail_usage(error, "%s takes no input", command->name);
}

static int run_command(const Tool *tool, const Command *command, GPtrArray *words,
                       const GPtrArray *argument_files, GError **error)
{
    if (command->translate)
        command->translate(words);
    g_ptr_array_add(words, NULL);

    g_autoptr(CommandLine) line = command_line_for(command);
    line->settings = stages_new_settings(tool->stages);
    if (!command_line_parse(line, (char **)words->pdata, error))
        return EXIT_USAGE;
    if (line->frame.help || line->frame.lists_outputs) {
        g_autoptr(GString) text = g_string_new(NULL);
        (line->frame.help ? write_command_help : write_extensions)(tool, command, text);
        return print_text(text);
    }
    if (!check_inputs(command, line, error) || !check_reduce_options(line, error) ||
        (command->check && !command->check(line, line->settings, error)))
        return EXIT_USAGE;
    return batch_run(tool, command, line, argument_files, error);
}

static int run_tool(const Tool *tool, char **arguments, GError **error)
{
    g_autoptr(GPtrArray) argument_files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) words = arguments_expand(arguments, argument_files, error);
    if (!words)
        return EXIT_USAGE;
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
    return EXIT_USAGE;
}

int tool_main(const Tool *tool, char **argv)
{
    g_auto(GStrv) arguments = platform_start(argv);
    g_autoptr(GError) error = NULL;
    int status = run_tool(tool, arguments + 1, &error);
    if (error)
        (void)fprintf(stderr, "%s: error: %s\n", tool->name, error->message);
    return error && error->code == BEAM_ERROR_MEMORY ? EXIT_FAILED : status;
}
