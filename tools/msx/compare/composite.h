// Playing a level of an asset beside a plain composite of the art's two layers. It takes the level as it was
// read, and nothing from the fitting or the masker, so that a mistake there cannot cancel itself.
#pragma once

#include "tools/msx/compare/costs.h"
#include "tools/msx/level.h"
#include "tools/msx/model/playback.h"
#include "tools/msx/read/gameplay.h"

// Both PATs of a frame must hold its phase of the gameplay patterns. If `gameplay` has none, each PAT need
// only agree with the others of its phase.
bool compare_level(const StoredLevel *stored, const Level *level, const Gameplay *gameplay, LevelCosts *costs,
                   GError **error);
