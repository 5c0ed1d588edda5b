#include "tools/c64/outputs/script.h"

#include "lib/paths.h"
#include "tools/c64/split.h"

#include <string.h>

Script script_begin(Job *job, const Output *output, int start, const char *data)
{
    char *stem = path_without_extension(output->path);
    Script script = {job, stem, g_path_get_basename(stem), data, g_string_new("[Sparkle Loader Script]\n\n")};
    g_string_append_printf(script.text, "Path:\t%s.d64\nStart:\t%x\n\n", script.name, (unsigned)start);
    return script;
}

void script_clear(Script *script)
{
    g_free(script->stem);
    g_free(script->name);
    g_string_free(script->text, TRUE);
}

static bool add_beside(const Script *script, const char *ending, GBytes *content, GError **error)
{
    g_autofree char *path = g_strconcat(script->stem, ending, NULL);
    return job_add_file(script->job, path, content, error);
}

bool script_add_data(const Script *script, GBytes *data, GError **error)
{
    return add_beside(script, script->data, data, error);
}

bool script_add_program(const Script *script, const char *ending, int address, GBytes *code, GError **error)
{
    g_autoptr(GBytes) file = c64_with_load_address(address, code);
    g_string_append_printf(script->text, "File:\t\"%s%s\"\n", script->name, ending);
    return add_beside(script, ending, file, error);
}

void script_begin_bundle(const Script *script)
{
    g_string_append_c(script->text, '\n');
}

static void add_piece(const Script *script, const char *key, int address, int offset, int size)
{
    g_string_append_printf(script->text, "%s:\t\"%s%s%s\" %x %x %x\n", key, script->name, script->data,
                           address >= IO_START ? "*" : "", (unsigned)address, (unsigned)offset,
                           (unsigned)size);
}

void script_load(const Script *script, int address, int offset, int size)
{
    add_piece(script, "File", address, offset, size);
}

void script_reuse(const Script *script, int address, int offset, int size)
{
    add_piece(script, "Mem", address, offset, size);
}

// Sparkle 3.4 guesses which block is the last of a bundle's last file, and lets that copy from all the
// others. When the guess proves wrong it packs only 256 bytes anew, so that a block which may arrive early
// still does. A last file of one byte prevents that. Files go from the highest address down, so it lies at
// the far end of the stack.
void script_end_bundle(const Script *script, int offset)
{
    script_load(script, 0x100, offset, 1);
}

GBytes *script_finish(const Script *script)
{
    return g_bytes_new(script->text->str, script->text->len);
}

bool script_check_name(const Output *output, GError **error)
{
    g_autofree char *name = g_path_get_basename(output->path);
    return (!strpbrk(name, "\t\r\n\"*{};#") && name[0] != ' ') ||
           fail(error, "a Sparkle script cannot spell the name %s; choose another", name);
}

// A script to which the user has added files is theirs.
bool script_is_generated(GBytes *file)
{
    g_autofree char *text = g_utf8_make_valid(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    return g_regex_match_simple(
        "\\A\\[Sparkle Loader Script]\n\nPath:\t(.*)\\.d64\nStart:\t\\w+\n"
        "(?:\n?(?:File|Mem):\t\"\\1\\.(?:player\\.prg|music\\.prg|(?:buffers|pictures)\\.bin).*\n)++\\z",
        text, 0, 0);
}
