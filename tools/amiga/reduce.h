// The rule of three colours a line: checking it, and making art obey it.
#pragma once

#include "tools/amiga/art.h"

enum {
    LINE_COLOURS = 3
};

// Refuses art that breaks the rule, with its lines. Also writes what --explain asks for.
bool check_line_colours(Job *job, const Art *art, GError **error);

// If the art breaks the rule, but would not with one of its colours as COLOR00, makes that colour clear.
void give_a_colour_to_the_background(Job *job, Art *art);

// Repaints art that breaks the rule. With `has_fourth`, it leaves a fourth colour for COLOR00.
void reduce_colours(Job *job, Art *art, bool has_fourth);
