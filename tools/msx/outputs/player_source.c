// The files in player/ are for pasmo. Includes, conditions, macros and repeats are carried out here, as no
// two assemblers write them alike, and outputs/dialects.c translates the plain lines that remain.
#include "tools/msx/outputs/player_source.h"

#include "lib/text.h"
#include "tools/msx/outputs/dialects.h"
#include "tools/msx/players.h"

#include <string.h>

typedef struct {
    const Dialect *dialect;
    GString *text;
    GHashTable *defined; // symbols
    GHashTable *macros;  // from a name to its body
} Expander;

static void expand(Expander *expander, const char *source);

// What follows the line's first word if that is `word`, or else NULL.
static const char *after(const char *line, const char *word)
{
    line += strspn(line, " ");
    if (!g_str_has_prefix(line, word))
        return NULL;
    line += strlen(word);
    return *line == ' ' || !*line ? line + strspn(line, " ") : NULL;
}

// Returns the text from the next line up to the one that closes the block, or is its `else`, and moves there.
static char *take_block(char ***line)
{
    GString *block = g_string_new(NULL);
    for (int depth = 0; *++*line;) {
        bool closes = after(**line, "endif") || after(**line, "endm");
        if (depth == 0 && (closes || after(**line, "else")))
            break;
        depth +=
            (after(**line, "if") || after(**line, "rept") || g_str_has_suffix(**line, " macro")) - closes;
        g_string_append_printf(block, "%s\n", **line);
    }
    return g_string_free(block, FALSE);
}

// A condition either asks whether a symbol is defined, or guards an error.
static void expand_if(Expander *expander, const char *condition, char ***line)
{
    g_autofree char *then = take_block(line);
    g_autofree char *otherwise = after(**line, "else") ? take_block(line) : g_strdup("");
    const char *negated = after(condition, "!");
    const char *symbol = after(negated ? negated : condition, "defined");
    if (symbol)
        expand(expander, g_hash_table_contains(expander->defined, symbol) == !negated ? then : otherwise);
    else
        dialect_put_guard(expander->dialect, condition, after(g_strchomp(then), ".error"), expander->text);
}

static void expand_file(Expander *expander, const char *name)
{
    g_autofree char *source = msx_player_text(name);
    expand(expander, source);
}

static void expand_line(Expander *expander, char ***line)
{
    const char *text = **line;
    g_autofree char *label = g_strndup(text, strcspn(text, " "));
    const char *rest = text + strlen(label);
    const char *macro = g_hash_table_lookup(expander->macros, text + strspn(text, " "));
    int times = 0;
    if (macro) {
        expand(expander, macro);
    } else if (after(text, "if")) {
        expand_if(expander, after(text, "if"), line);
    } else if (after(text, "include")) {
        g_auto(GStrv) parts = g_strsplit(text, "\"", -1);
        expand_file(expander, parts[1]);
    } else if (after(text, "rept") && parse_number(after(text, "rept"), 1, INT_MAX, &times)) {
        g_autofree char *block = take_block(line);
        while (times--)
            expand(expander, block);
    } else if (after(rest, "macro")) {
        g_hash_table_insert(expander->macros, g_steal_pointer(&label), take_block(line));
    } else {
        if (after(rest, "equ"))
            g_hash_table_add(expander->defined, g_steal_pointer(&label));
        dialect_put_line(expander->dialect, text, expander->text);
    }
}

// A macro's comment goes with it.
static bool begins_macro(char *const *line)
{
    while (line[1] && **line == ';')
        line++;
    return g_str_has_suffix(*line, " macro");
}

// Every line of the source ends with a line feed, which a checkout on Windows may put a return before.
static void expand(Expander *expander, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    for (char **line = lines; line[0] && line[1]; line++)
        if (**line != ';' || !begins_macro(line))
            expand_line(expander, &line);
}

GBytes *player_source_write(const GameLayout *layout, int sat_address, const char *assembler)
{
    const Mapper *mapper = &mappers[layout->mapper];
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Expander expander = {dialect_named(assembler), g_string_new(NULL), defined, macros};
    bool is_linked = dialect_is_linked(expander.dialect);
    g_autoptr(GString) settings = g_string_new(NULL);
    g_string_printf(
        settings, "; Written by beam-msx for %s and %s. Changes will be lost.\n%s\n", assembler, mapper->name,
        is_linked ? ""
                  : "; Define PARALLAX_RAM, the address of PARALLAX_RAM_BYTES of RAM, and include this.\n");
    g_string_append_printf(settings, "PARALLAX_SAT            equ 0%Xh\n", (unsigned)sat_address);
    g_string_append_printf(settings, "PARALLAX_BANK_SELECT    equ 0%Xh\n", mapper->select);
    if (mapper->select_high)
        g_string_append_printf(settings, "PARALLAX_BANK_SELECT_HIGH equ 0%Xh\n", mapper->select_high);
    g_hash_table_add(defined, g_strdup("PARALLAX_TRANSLATED"));
    expand(&expander, g_string_append_c(settings, '\n')->str);
    expand_file(&expander, layout->reversible ? "parallax_reversible.asm" : "parallax.asm");
    if (is_linked)
        expand_file(&expander, "parallax_c.asm");
    return g_string_free_to_bytes(expander.text);
}
