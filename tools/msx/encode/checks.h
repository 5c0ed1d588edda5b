// Telling the user what masking a level has found.
#pragma once

#include "tools/msx/encode/masker.h"

// For --explain: the frame with the sprites in front, so that all can be seen, and those that break a rule
// marked.
void explain_violation(const Host *host, const Level *level, const Violation *violation);

// Names the sprites that no frame shows, and refuses a level that shows nothing of a map that has art.
bool check_what_is_seen(const Host *host, const Level *level, const Demand *demand, GError **error);
