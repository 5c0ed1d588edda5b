// The rule of three colours a line.
#pragma once

#include "tools/amiga/fit/ink_picture.h"

// Refuses art that breaks the rule, with its lines. Also writes what --explain asks for.
bool check_line_colours(const Host *host, const InkPicture *picture, GError **error);

// If the art breaks the rule, but would not with one of its colours as COLOR00, makes that colour clear.
void give_a_colour_to_the_background(const Host *host, InkPicture *picture);

bool obeys_line_rule(const InkPicture *picture, bool may_take_colour0);
