// Putting the player's plain lines, which are pasmo's, in another assembler's words.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Dialect Dialect;

// By a value of --syntax.
const Dialect *dialect_named(const char *assembler);

// Whether a linker places the player and its RAM, and C can call it.
bool dialect_is_linked(const Dialect *dialect);

void dialect_put_line(const Dialect *dialect, const char *line, GString *text);

// Assembly is to fail, with the quoted message, if the condition holds.
void dialect_put_guard(const Dialect *dialect, const char *condition, const char *message, GString *text);
