// Choosing each cell's character and colour RAM, where it has a choice, so that the maps pack small.
#pragma once

#include "lib/search/anneal.h"
#include "tools/c64/fit/schemes.h"

// For each different cell, the characters that can show it.
typedef struct MapSpace MapSpace;

// No cell takes a character that is `barred`. In a font, cell n takes character n.
MapSpace *map_space_new(const CellList *cells, const Plan *plan, const CodeSet *barred, bool is_font);
void map_space_free(MapSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapSpace, map_space_free)

// Both work on every cell's screen byte and then every cell's colour RAM. A screen byte's code is a place in
// the plan's glyphs.
uint8_t *maps_start(const MapSpace *space);
int maps_anneal(const MapSpace *space, const CostModel *model, const Schedule *schedule, uint8_t *data);
