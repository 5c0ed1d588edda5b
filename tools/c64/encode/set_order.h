// Ordering a character set so that it packs small. Maps pack alike under any numbering, so they play no part.
#pragma once

#include "lib/search/anneal.h"
#include "tools/c64/fit/glyphs.h"

// Both work on the set's bytes, and return their cost in bits. Places that are `fixed` stay as they are.
int set_order_start(const CostModel *model, uint8_t *set, int count, const CodeSet *fixed);
int set_order_anneal(const CostModel *model, const Schedule *schedule, uint8_t *set, int count,
                     const CodeSet *fixed);
