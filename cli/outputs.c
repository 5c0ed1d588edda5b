#include "cli/outputs.h"

#include "cli/files.h"
#include "cli/manual.h"
#include "cli/platform.h"
#include "formats/source.h"
#include "lib/paths.h"

#include <string.h>

static Output *output_new(const OutputKind *kind, const Packer *packer, const char *path)
{
    Output *output = g_new(Output, 1);
    *output = (Output){kind, packer, g_strdup(path), pattern_has_stem(path), ALL_INPUTS};
    return output;
}

Output *output_for(const Output *pattern, const char *input, const char *name)
{
    Output *output = g_memdup2(pattern, sizeof *pattern);
    g_autofree char *own_name = pattern_expand(name ? name : "%", input);
    output->path = pattern_expand(pattern->path, input);
    output->symbol = source_symbol(own_name);
    return output;
}

bool output_check_player(const Output *output, size_t player_size, const char *assembler, GError **error)
{
    return player_size > 0 ||
           fail(error, "this build cannot write .%s files, because %s was missing when it was built",
                output->kind->extension, assembler);
}

void output_free(void *output)
{
    g_free(((Output *)output)->path);
    g_free(((Output *)output)->symbol);
    g_free(output);
}

const OutputKind *output_kind_find(const OutputKind *table, const char *extension)
{
    for (const OutputKind *kind = table; kind && kind->extension; kind++)
        if (g_str_equal(kind->extension, extension))
            return kind;
    return NULL;
}

// Takes the kind from the extensions of `name`. NULL if the command has no such kind.
static Output *output_named(const Command *command, const char *name, const char *path)
{
    const Packer *packer = packer_of_file(name);
    g_autofree char *unpacked = packer ? path_without_extension(name) : g_strdup(name);
    g_autofree char *extension = path_extension(unpacked);
    for (int table = 0; table < MAX_TABLES; table++) {
        const OutputKind *kind = output_kind_find(command->outputs[table], extension);
        if (kind)
            return output_new(kind, packer, path);
    }
    return NULL;
}

static Output *output_from_argument(const Command *command, const char *argument)
{
    const char *colon = strchr(argument, ':');
    Output *output = NULL;
    if (colon && !platform_has_drive(argument)) {
        g_autofree char *kind = g_strndup(argument, (size_t)(colon - argument));
        g_autofree char *name = g_strconcat("any.", kind, NULL);
        output = strchr(kind, '/') ? NULL : output_named(command, name, colon + 1);
    }
    return output ? output : output_named(command, argument, argument);
}

static bool refuse_kind(const Command *command, const char *argument, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    g_autoptr(GPtrArray) kinds = command_outputs(command);
    for (guint at = 0; at < kinds->len; at++)
        g_string_append_printf(known, " .%s", ((const OutputKind *)kinds->pdata[at])->extension);
    return fail_usage(error, "cannot tell what to write to %s; end it in one of%s, or write KIND:PATH",
                      argument, known->str);
}

static bool add_output(GPtrArray *outputs, const Command *command, const char *argument, GError **error)
{
    Output *output = output_from_argument(command, argument);
    if (!output)
        return refuse_kind(command, argument, error);
    g_ptr_array_add(outputs, output);
    if (!*output->path)
        return fail_usage(error, "-o %s names no file; - is standard output", argument);
    if (output->packer && !output->kind->packable)
        return fail_usage(error, "%s: a .%s file cannot be packed", argument, output->kind->extension);
    return true;
}

static bool check_takes_effect(const Option *option, const GPtrArray *outputs, GError **error)
{
    for (guint at = 0; at < outputs->len; at++)
        if (word_position(((const Output *)outputs->pdata[at])->kind->extension, option->outputs, " ") >= 0)
            return true;
    return fail_usage(error, "--%s has no effect without an output of one of these kinds: %s", option->name,
                      option->outputs);
}

static int in_writing_order(const void *left, const void *right)
{
    const OutputKind *a = (*(Output *const *)left)->kind;
    const OutputKind *b = (*(Output *const *)right)->kind;
    return a->names_others - a->is_for_make - (b->names_others - b->is_for_make);
}

GPtrArray *outputs_parse(const Command *command, const CommandLine *line, GError **error)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
    if (!command->outputs[0])
        return g_steal_pointer(&outputs);
    if (!line->frame.outputs && !line->frame.repainted) {
        (void)fail_usage(error, "nothing to write; name an output with -o");
        return NULL;
    }
    for (char *const *argument = line->frame.outputs; argument && *argument; argument++)
        if (!add_output(outputs, command, *argument, error))
            return NULL;
    for (const OptionUse *use = line->uses; use->option; use++) {
        if (use_is_given(use) && use->option->outputs && !check_takes_effect(use->option, outputs, error))
            return NULL;
        if (use->values && use->option->writes)
            g_ptr_array_add(outputs, output_new(use->option->writes, NULL, use_last_value(use)));
    }
    g_ptr_array_sort(outputs, in_writing_order);
    return g_steal_pointer(&outputs);
}
