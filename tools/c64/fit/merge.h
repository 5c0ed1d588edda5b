// What --reduce does to art that characters cannot show: cells take the nearest that can be shown, and the
// least different characters are merged.
#pragma once

#include "tools/c64/fit/schemes.h"

// Repaints the pictures of the cells, which are then out of date, and returns a plan that shows them.
Plan characters_merge(const Host *host, const CharacterRules *rules, const CellList *cells,
                      const Scheme *scheme);
