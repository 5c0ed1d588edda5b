// Finding out why a scene has so many tiles. Each shifted tile shows parts of up to four cells of the art, so
// it is the variety of neighbours that fills the banks.
#pragma once

#include "tools/zx/tables/tileset.h"

// Adds lines about each layer and about the pairs of cells that are in the most tiles, and marks those pairs
// for
// --explain. It fails only if that picture cannot be written.
bool crowding_describe(Job *job, const Scene *scene, const Tileset *tileset, GString *text, GError **error);
