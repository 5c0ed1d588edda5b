// Generated source. It holds numbers and cleaned symbols only, never text from the user.
#include "formats/outputs.h"

typedef struct {
    const char *assemblers;
    const char *comment;
    const char *before_name, *before_value;
} Syntax;

static const Syntax syntaxes[] = {
    {"acme 64tass ca65 sdasz80", ";", "", " = "},
    {"kick", "//", ".label ", " = "},
    {"vasm devpac sjasm sjasmplus pasmo", ";", "", " equ "},
    {"gas", "|", ".equ ", ", "},
    {"z88dk", ";", "defc ", " = "},
};
static const Syntax c_syntax = {"", "//", "#define ", " "};

static GString *source_new(const Job *job, const Syntax *syntax)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s Written by %s. Changes will be lost.\n", syntax->comment, job->tool->name);
    return text;
}

static void define(GString *text, const Syntax *syntax, const char *prefix, const char *name, int value)
{
    g_autofree char *symbol = g_strconcat(prefix, "_", name, NULL);
    g_autofree char *upper = g_ascii_strup(symbol, -1);
    g_string_append_printf(text, "%s%s%s%d\n", syntax->before_name, upper, syntax->before_value, value);
}

// An asset's only buffer goes by the asset's own name.
static char *buffer_symbol(const Job *job, const Asset *asset, const Buffer *buffer)
{
    return asset->buffers->len == 1 ? g_strdup(job->symbol)
                                    : g_strconcat(job->symbol, "_", buffer->name, NULL);
}

static void define_all(GString *text, const Syntax *syntax, const Job *job, const Asset *asset)
{
    for (guint at = 0; at < asset->constants->len; at++) {
        const Constant *constant = asset->constants->pdata[at];
        define(text, syntax, job->symbol, constant->name, constant->value);
    }
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        g_autofree char *symbol = buffer_symbol(job, asset, buffer);
        define(text, syntax, symbol, "raw_size", (int)g_bytes_get_size(buffer->raw));
        define(text, syntax, symbol, "packed_size", (int)g_bytes_get_size(buffer->packed));
    }
}

GBytes *include_file_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    g_autofree char *assembler = settings_word(job->settings, "syntax");
    const Syntax *syntax = syntaxes;
    while (word_position(assembler, syntax->assemblers, " ") < 0)
        syntax++;
    GString *text = source_new(job, syntax);
    define_all(text, syntax, job, asset);
    return g_string_free_to_bytes(text);
}

static void declare_array(GString *text, const Job *job, const Asset *asset, const Buffer *buffer)
{
    g_autofree char *symbol = buffer_symbol(job, asset, buffer);
    g_string_append_printf(text, "const unsigned char %s_data[%zu]", symbol,
                           g_bytes_get_size(buffer->packed));
}

GBytes *c_header_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GString *text = source_new(job, &c_syntax);
    g_autofree char *guard = g_ascii_strup(job->symbol, -1);
    g_string_append_printf(text, "#ifndef %s_BEAMKIT_H\n#define %s_BEAMKIT_H\n\n", guard, guard);
    define_all(text, &c_syntax, job, asset);
    for (guint at = 0; at < asset->buffers->len; at++) {
        g_string_append(text, "\nextern ");
        declare_array(text, job, asset, asset_buffer(asset, at));
        g_string_append_c(text, ';');
    }
    return g_string_free_to_bytes(g_string_append(text, "\n\n#endif\n"));
}

GBytes *c_source_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    GString *text = source_new(job, &c_syntax);
    for (guint at = 0; at < asset->buffers->len; at++) {
        size_t size;
        const uint8_t *bytes = g_bytes_get_data(asset_buffer(asset, at)->packed, &size);
        declare_array(text, job, asset, asset_buffer(asset, at));
        g_string_append(text, " = {");
        for (size_t byte = 0; byte < size; byte++)
            g_string_append_printf(text, "%s0x%02x,", byte % 16 ? " " : "\n    ", bytes[byte]);
        g_string_append(text, "\n};\n");
    }
    return g_string_free_to_bytes(text);
}
