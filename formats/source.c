#include "formats/source.h"

#include "formats/bytes.h"
#include "lib/text.h"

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

static GString *source_new(const SourceNames *names, const Syntax *syntax)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s Written by %s. Changes will be lost.\n", syntax->comment, names->writer);
    return text;
}

static void define(GString *text, const Syntax *syntax, const char *prefix, const char *name, int value)
{
    g_autofree char *symbol = g_strconcat(prefix, "_", name, NULL);
    g_autofree char *upper = g_ascii_strup(symbol, -1);
    g_string_append_printf(text, "%s%s%s", syntax->before_name, upper, syntax->before_value);
    if (word_position(name, "diwstrt diwstop ddfstrt ddfstop bplcon0 bplcon2", " ") >=
        0) // the Amiga's registers
        g_string_append_printf(text, "%s%04x\n", *syntax->comment == ';' ? "$" : "0x", (unsigned)value);
    else
        g_string_append_printf(text, "%d\n", value);
}

// An asset's only buffer goes by the asset's own name.
static char *buffer_symbol(const SourceNames *names, const Asset *asset, const Buffer *buffer)
{
    return asset->buffers->len == 1 ? g_strdup(names->symbol)
                                    : g_strconcat(names->symbol, "_", buffer->name, NULL);
}

static void define_all(GString *text, const Syntax *syntax, const SourceNames *names, const Asset *asset)
{
    for (guint at = 0; at < asset->constants->len; at++) {
        const Constant *constant = asset->constants->pdata[at];
        define(text, syntax, names->symbol, constant->name, constant->value);
    }
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        g_autofree char *symbol = buffer_symbol(names, asset, buffer);
        define(text, syntax, symbol, "raw_size", (int)g_bytes_get_size(buffer->raw));
        if (!asset->packer->is_only_aimed_at)
            define(text, syntax, symbol, "packed_size", (int)g_bytes_get_size(buffer->packed));
    }
}

GBytes *include_file_write(const SourceNames *names, const Asset *asset, const char *assembler)
{

    const Syntax *syntax = syntaxes;
    while (word_position(assembler, syntax->assemblers, " ") < 0)
        syntax++;
    GString *text = source_new(names, syntax);
    define_all(text, syntax, names, asset);
    return g_string_free_to_bytes(text);
}

static void declare_array(GString *text, const SourceNames *names, const Asset *asset, const Buffer *buffer)
{
    g_autofree char *symbol = buffer_symbol(names, asset, buffer);
    g_string_append_printf(text, "const unsigned char %s_data[%zu]", symbol,
                           g_bytes_get_size(buffer->packed));
}

GBytes *c_header_write(const SourceNames *names, const Asset *asset)
{
    GString *text = source_new(names, &c_syntax);
    g_autofree char *guard = g_ascii_strup(names->symbol, -1);
    g_string_append_printf(text, "#ifndef %s_BEAMKIT_H\n#define %s_BEAMKIT_H\n\n", guard, guard);
    define_all(text, &c_syntax, names, asset);
    for (guint at = 0; at < asset->buffers->len; at++) {
        g_string_append(text, "\nextern ");
        declare_array(text, names, asset, asset_buffer(asset, at));
        g_string_append_c(text, ';');
    }
    return g_string_free_to_bytes(g_string_append(text, "\n\n#endif\n"));
}

GBytes *c_source_write(const SourceNames *names, const Asset *asset)
{
    GString *text = source_new(names, &c_syntax);
    for (guint at = 0; at < asset->buffers->len; at++) {
        size_t size;
        const uint8_t *bytes = g_bytes_get_data(asset_buffer(asset, at)->packed, &size);
        declare_array(text, names, asset, asset_buffer(asset, at));
        g_string_append(text, " = {");
        for (size_t byte = 0; byte < size; byte++)
            g_string_append_printf(text, "%s0x%02x,", byte % 16 ? " " : "\n    ", bytes[byte]);
        g_string_append(text, "\n};\n");
    }
    return g_string_free_to_bytes(text);
}

char *source_symbol(const char *name)
{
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

bool source_is_generated(GBytes *file)
{
    bool is_generated = false;
    for (size_t at = 0; at < G_N_ELEMENTS(syntaxes); at++) {
        g_autofree char *start = g_strconcat(syntaxes[at].comment, " Written by beam-", NULL);
        is_generated |= bytes_start_with(file, start);
    }
    return is_generated;
}

void add_frame_constants(Asset *asset, const Frames *frames, bool are_mirrored)
{
    if (are_mirrored)
        asset_add_constant(asset, "mirrored", frames->count / 2);
    for (guint at = 0; at < frames->tags->len; at++) {
        FrameTag tag = g_array_index(frames->tags, FrameTag, at);
        g_autofree char *symbol = source_symbol(tag.name);
        g_autofree char *first = g_strconcat("tag_", symbol, "_first", NULL);
        g_autofree char *count = g_strconcat("tag_", symbol, "_frames", NULL);
        if (asset_find_constant(asset, first))
            continue;
        asset_add_constant(asset, first, tag.first);
        asset_add_constant(asset, count, tag.count);
    }
}
