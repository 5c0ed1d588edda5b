#include "lib/cli/job.h"

#include "lib/cli/batch.h"
#include "lib/files.h"

GBytes *job_read(Job *job, const char *path, GError **error)
{
    GBytes *bytes = batch_claim_input(job->batch, path, error) ? file_read(path, error) : NULL;
    if (!bytes && g_strcmp0(path, job->subject) != 0)
        g_prefix_error(error, "%s: ", path);
    if (bytes && !g_ptr_array_find_with_equal_func(job->files_read, path, g_str_equal, NULL))
        g_ptr_array_add(job->files_read, g_strdup(path));
    return bytes;
}

int job_add_input(Job *job, const char *path)
{
    job->inputs = g_renew(char *, job->inputs, (size_t)job->input_count + 1);
    job->inputs[job->input_count] = (char *)path;
    return job->input_count++;
}

void job_note(Job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(job->messages, "%s: note: ", job->subject);
    g_string_append_vprintf(job->messages, format, arguments);
    g_string_append_c(job->messages, '\n');
    va_end(arguments);
}

char *job_expand(const Job *job, const char *pattern)
{
    g_autofree char *name = g_path_get_basename(path_is_stream(job->input) ? "stdin" : job->input);
    g_autofree char *unpacked = packer_of_file(name) ? path_without_extension(name) : g_strdup(name);
    g_autofree char *stem = path_without_extension(unpacked);
    GString *expanded = g_string_new(NULL);
    for (; *pattern; pattern++) {
        if (pattern[0] == '%' && pattern[1] != '%')
            g_string_append(expanded, stem);
        else
            g_string_append_c(expanded, *pattern == '%' ? *pattern++ : *pattern);
    }
    return g_string_free(expanded, FALSE);
}

// Lower-case letters, digits and underscores, starting with a letter: legal in C and in every assembler.
char *job_symbol(const Job *job)
{
    g_autofree char *name = job_expand(job, settings_text(job->settings, "name", "%"));
    GString *symbol = g_string_new(NULL);
    for (const char *text = name; *text; text++) {
        if (g_ascii_isalnum(*text))
            g_string_append_c(symbol, g_ascii_tolower(*text));
        else if (symbol->len && symbol->str[symbol->len - 1] != '_')
            g_string_append_c(symbol, '_');
    }
    if (symbol->len && symbol->str[symbol->len - 1] == '_')
        g_string_truncate(symbol, symbol->len - 1);
    if (!g_ascii_isalpha(symbol->str[0]))
        g_string_prepend(symbol, symbol->len ? "art_" : "art");
    return g_string_free(symbol, FALSE);
}

bool job_add_file(Job *job, const char *path, GBytes *content, GError **error)
{
    if (!batch_claim_output(job->batch, path, error))
        return false;
    file_set_add(job->files, path, content);
    return true;
}

bool job_explain(Job *job, GBytes *picture, GError **error)
{
    g_autofree char *path = job_expand(job, settings_text(job->settings, "explain", NULL));
    g_autoptr(FileSet) set = file_set_new();
    file_set_add(set, path, picture);
    return file_set_commit(set, error);
}

bool job_check_outputs(const Job *job, const Asset *asset, GError **error)
{
    for (guint at = 0; at < job->outputs->len; at++) {
        const Output *output = job->outputs->pdata[at];
        if (output->kind->accepts && !output->kind->accepts(output, asset, error))
            return false;
    }
    return true;
}

bool output_check_player(const Output *output, size_t player_size, const char *assembler, GError **error)
{
    return player_size > 0 ||
           fail(error, "this build cannot write .%s files, because %s was missing when it was built",
                output->kind->extension, assembler);
}

static GBytes *pack_output(const Output *output, GBytes *plain, const Asset *asset, GError **error)
{
    size_t skipped = (size_t)output->kind->address_bytes;
    g_autoptr(GBytes) body = g_bytes_new_from_bytes(plain, skipped, g_bytes_get_size(plain) - skipped);
    return asset_pack_like(asset, output->packer, body, error);
}

static bool make_output(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autoptr(GBytes) plain = output->kind->make(job, output, asset, error);
    if (!plain)
        return false;
    g_autoptr(GBytes) content =
        output->packer ? pack_output(output, plain, asset, error) : g_bytes_ref(plain);
    if (!content)
        return false;
    file_set_add(job->files, output->path, content);
    return true;
}

bool job_make_outputs(Job *job, const Asset *asset, GError **error)
{
    if (!job_check_outputs(job, asset, error))
        return false;
    for (guint at = 0; at < job->outputs->len; at++)
        if (!make_output(job, job->outputs->pdata[at], asset, error))
            return false;
    return true;
}

bool job_make_extra_output(Job *job, const Output *output, const Asset *asset, GError **error)
{
    return batch_claim_output(job->batch, output->path, error) && make_output(job, output, asset, error);
}

void job_progress(void *job, int done, int total)
{
    const Job *own = job;
    batch_show_progress(own->batch, own->input, done * 100 / total);
}
