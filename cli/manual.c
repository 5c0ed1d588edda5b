#include "cli/manual.h"

#include <string.h>

static const Option frame_options[] = {
    {"jobs", "N", "use N threads (default: all cores); the output is the same", FRAME_SETTING(threads),
     .letter = 'j', .least = 1, .most = 1024},
    {"verbose", NULL, "also print the notes that cannot change what is shown", FRAME_SETTING(verbose)},
    {"help", NULL, "show this text", FRAME_SETTING(help)},
    {0},
};

#define PACKED_OUTPUTS "Outputs, by extension (* may be followed by .zx0, .lz4 or .zst):"

CommandLine *command_line_for(const Command *command)
{
    const Option *tables[MAX_TABLES + 1] = {[MAX_TABLES] = frame_options};
    for (int table = 0; table < MAX_TABLES; table++)
        tables[table] = command->options[table];
    return command_line_new(tables, MAX_TABLES + 1);
}

static gboolean have_one_extension(const void *a, const void *b)
{
    return g_str_equal(((const OutputKind *)a)->extension, ((const OutputKind *)b)->extension);
}

GPtrArray *command_outputs(const Command *command)
{
    GPtrArray *kinds = g_ptr_array_new();
    for (int table = 0; table < MAX_TABLES; table++)
        for (const OutputKind *kind = command->outputs[table]; kind && kind->extension; kind++)
            if (!g_ptr_array_find_with_equal_func(kinds, kind, have_one_extension, NULL))
                g_ptr_array_add(kinds, (void *)kind);
    return kinds;
}

static char *usage_of(const Tool *tool, const Command *command)
{
    return g_strjoin(" ", tool->name, command->name, command->arguments, NULL);
}

static char *form_of(const Option *option)
{
    GString *form = g_string_new(NULL);
    if (option->letter)
        g_string_append_printf(form, "-%c, ", option->letter);
    g_string_append_printf(form, "--%s", option->name);
    if (option->value)
        g_string_append_printf(form, " %s", option->value);
    return g_string_free(form, FALSE);
}

void write_tool_help(const Tool *tool, GString *text)
{
    g_string_append_printf(text, "usage: %s COMMAND [ARGUMENT]...\n\n%s\n\nCommands:\n", tool->name,
                           tool->summary);
    for (const Command *command = tool->commands; command->name; command++)
        g_string_append_printf(text, "  %-12s%s\n", command->name, command->summary);
    g_string_append_printf(
        text, "\n%s COMMAND --help lists a command's options. @FILE reads arguments from a file.\n",
        tool->name);
}

void write_command_help(const Tool *tool, const Command *command, GString *text)
{
    enum {
        COLUMN = 26
    };
    g_autofree char *usage = usage_of(tool, command);
    g_string_append_printf(text, "usage: %s\n\n%s\n\nOptions:\n", usage, command->summary);
    g_autoptr(CommandLine) line = command_line_for(command);
    for (const OptionUse *use = line->uses; use->option; use++) {
        g_autofree char *form = form_of(use->option);
        g_string_append_printf(text, "  %-*s", COLUMN, form);
        if (strlen(form) >= COLUMN)
            g_string_append_printf(text, "\n  %*s", COLUMN, "");
        g_string_append_printf(text, "%s\n", use->option->help);
    }
    g_autoptr(GPtrArray) kinds = command_outputs(command);
    if (kinds->len)
        g_string_append(text, "\n" PACKED_OUTPUTS "\n");
    for (guint at = 0; at < kinds->len; at++) {
        const OutputKind *kind = kinds->pdata[at];
        g_string_append_printf(text, "  .%-5s%c %s\n", kind->extension, kind->packable ? '*' : ' ',
                               kind->help);
    }
}

void write_extensions(const Tool *tool, const Command *command, GString *text)
{
    g_autoptr(GPtrArray) kinds = command_outputs(command);
    for (guint at = 0; at < kinds->len; at++)
        g_string_append_printf(text, "%s\n", ((const OutputKind *)kinds->pdata[at])->extension);
}

// A line of text after some roff, which may be a macro or a change of font.
static void add_roff(GString *page, const char *before, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_append_printf(page, "%s\\&%s\\fR\n", before, escaped->str);
}

static void add_command_section(const Command *command, GString *page)
{
    g_string_append_printf(page, ".SS %s\n", command->name);
    add_roff(page, "", command->summary);
    g_autoptr(CommandLine) line = command_line_for(command);
    for (const OptionUse *use = line->uses; use->option; use++) {
        g_autofree char *form = form_of(use->option);
        add_roff(page, ".TP\n\\fB", form);
        add_roff(page, "", use->option->help);
    }
    g_autoptr(GPtrArray) kinds = command_outputs(command);
    if (kinds->len)
        add_roff(page, ".PP\n", PACKED_OUTPUTS);
    for (guint at = 0; at < kinds->len; at++) {
        const OutputKind *kind = kinds->pdata[at];
        g_string_append_printf(page, ".TP\n\\fB.%s\\fR%s\n", kind->extension, kind->packable ? " *" : "");
        add_roff(page, "", kind->help);
    }
}

void write_man_page(const Tool *tool, GString *text)
{
    g_autofree char *title = g_ascii_strup(tool->name, -1);
    g_string_append_printf(text, ".TH %s 1 \"\" \"Beamkit %s\"\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n.nf\n",
                           title, BEAMKIT_VERSION, tool->name, tool->summary);
    for (const Command *command = tool->commands; command->name; command++) {
        g_autofree char *usage = usage_of(tool, command);
        add_roff(text, "\\fB", usage);
    }
    g_string_append(text,
                    ".fi\n.SH DESCRIPTION\n"
                    "An output's extension says what to write. In its name, % stands for the input's stem.\n"
                    "@FILE stands for the arguments in a file, and \\- for standard input or output.\n"
                    "A failure leaves earlier outputs as they were.\n.SH COMMANDS\n");
    for (const Command *command = tool->commands; command->name; command++)
        add_command_section(command, text);
    g_string_append_printf(text,
                           ".SH EXIT STATUS\n0 if done, 1 for bad input or a failed check, 2 for bad usage.\n"
                           ".SH SEE ALSO\n%s.md and command\\-line.md, installed in share/doc/beamkit\n",
                           tool->name);
}
