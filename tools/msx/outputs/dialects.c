#include "tools/msx/outputs/dialects.h"

#include "lib/text.h"

#include <string.h>

// Each line goes through its dialect's rules in turn.
typedef struct {
    const char *pattern, *replacement;
} Rewrite;

struct Dialect {
    const char *assemblers;
    bool is_linked;
    Rewrite rules[8];
};

#define INDENT "        "
// dialect_put_guard makes a guard one line, for these rules.
#define GUARD "^guard (.*) (\".*\")$"
#define EXPORT "^ +public (.*)"
#define CONSTANT "^(\\w+)( +)equ "
#define RAM_SIZE "^(PARALLAX_RAM_BYTES .*)"

static const Dialect dialects[] = {
    {"pasmo", false, {{GUARD, INDENT "if \\1\n" INDENT ".error \\2\n" INDENT "endif"}, {EXPORT, ""}}},
    {"sjasm sjasmplus", false, {{GUARD, INDENT "assert !(\\1) ; \\2"}, {EXPORT, ""}}},
    {"z88dk",
     true,
     {{GUARD, ""},
      {RAM_SIZE, "\\1\n\n" INDENT "section bss_user\nPARALLAX_RAM:\n" INDENT
                 "defs PARALLAX_RAM_BYTES\n" INDENT "section code_user"},
      {CONSTANT, "defc \\1\\2= "}}},
    {"sdasz80",
     true,
     {{GUARD, ""},
      {EXPORT, INDENT ".globl \\1"},
      {RAM_SIZE, "\\1\n\n" INDENT ".area _DATA\nPARALLAX_RAM:\n" INDENT ".ds PARALLAX_RAM_BYTES\n" INDENT
                 ".area _CODE"},
      {CONSTANT, "\\1\\2= "},
      {"\\b([0-9][0-9A-F]*)h\\b", "0x\\1"},
      {"\\(ix\\+([0-9]+)\\)", "\\1(ix)"},
      // An immediate operand is a number, or a symbol that is longer than any register's name.
      {"^( +(?:ld|add|adc|sub|sbc|and|or|xor|cp) (?:[^,; ]+,)?)([0-9]\\w*|\\w{3,})(?![\\w(])", "\\1#\\2"}}},
};

const Dialect *dialect_named(const char *assembler)
{
    const Dialect *dialect = dialects;
    while (word_position(assembler, dialect->assemblers, " ") < 0)
        dialect++;
    return dialect;
}

bool dialect_is_linked(const Dialect *dialect)
{
    return dialect->is_linked;
}

void dialect_put_line(const Dialect *dialect, const char *line, GString *text)
{
    const char *comment = line + strcspn(line, ";");
    g_autofree char *code = g_strndup(line, (size_t)(comment - line));
    for (const Rewrite *rule = dialect->rules; rule->pattern && *code; rule++) {
        g_autoptr(GRegex) regex = g_regex_new(rule->pattern, 0, 0, NULL);
        g_autofree char *old = g_steal_pointer(&code);
        code = g_regex_replace(regex, old, -1, 0, rule->replacement, 0, NULL);
    }
    if (*code || *comment || !g_str_has_suffix(text->str, "\n\n"))
        g_string_append_printf(text, "%s%s\n", code, comment);
}

void dialect_put_guard(const Dialect *dialect, const char *condition, const char *message, GString *text)
{
    g_autofree char *line = g_strdup_printf("guard %s %s", condition, message);
    dialect_put_line(dialect, line, text);
}
