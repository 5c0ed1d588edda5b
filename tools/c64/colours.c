#include "tools/c64/colours.h"

#include "lib/bits.h"
#include "lib/text.h"

static const char *const colour_names[C64_COLOURS] = {
    "black",  "white", "red",       "cyan",      "purple", "green",       "blue",       "yellow",
    "orange", "brown", "light-red", "dark-grey", "grey",   "light-green", "light-blue", "light-grey",
};

bool names_match(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a && !g_ascii_isalnum(*a))
            a++;
        while (*b && !g_ascii_isalnum(*b))
            b++;
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return !*a && !*b;
    }
}

const char *colour_name(int colour)
{
    return colour == NO_COLOUR ? "clear" : colour_names[colour];
}

bool colour_parse(const char *text, int *colour)
{
    g_autoptr(GString) name = g_string_ascii_down(g_string_new(text));
    g_string_replace(name, "gray", "grey", 0);
    for (*colour = 0; *colour < C64_COLOURS; (*colour)++)
        if (names_match(name->str, colour_names[*colour]))
            return true;
    return parse_number(text, 0, C64_COLOURS - 1, colour);
}

void colours_describe(GString *text, uint32_t colours)
{
    for (; colours; colours &= colours - 1)
        g_string_append_printf(text, " %d (%s)%s", lowest_bit(colours), colour_name(lowest_bit(colours)),
                               colours & (colours - 1) ? "," : "");
}
