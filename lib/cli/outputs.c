#include "lib/cli/outputs.h"

#include "lib/cli/manual.h"
#include "lib/files.h"
#include "lib/platform.h"

#include <string.h>

Output *output_new(const OutputKind *kind, const Packer *packer, const char *path)
{
    Output *output = g_new(Output, 1);
    *output = (Output){kind, packer, g_strdup(path)};
    return output;
}

void output_free(void *output)
{
    g_free(((Output *)output)->path);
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
    if (output->kind->names_others && path_is_stream(output->path))
        return fail_usage(error, "a .%s file has others beside it, so it cannot go to standard output",
                          output->kind->extension);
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
    return a->names_others - a->goes_first - (b->names_others - b->goes_first);
}

GPtrArray *outputs_parse(const Command *command, const Settings *settings, GError **error)
{
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func(output_free);
    if (!command->outputs[0])
        return g_steal_pointer(&outputs);
    for (char *const *argument = settings_list(settings, "output"); *argument; argument++)
        if (!add_output(outputs, command, *argument, error))
            return NULL;
    if (outputs->len == 0) {
        (void)fail_usage(error, "nothing to write; name an output with -o");
        return NULL;
    }
    for (guint at = 0; at < settings->all->len; at++) {
        const Setting *setting = &g_array_index(settings->all, Setting, at);
        if (setting_is_given(setting) && setting->option->outputs &&
            !check_takes_effect(setting->option, outputs, error))
            return NULL;
    }
    g_ptr_array_sort(outputs, in_writing_order);
    return g_steal_pointer(&outputs);
}
