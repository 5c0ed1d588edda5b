// The game's own patterns, which are in every PAT.
#pragma once

#include "tools/msx/setup.h"
#include "tools/msx/shape.h"

#define GAMEPLAY_OPTION                                                                                      \
    {                                                                                                        \
        "gameplay", "SHEET", "16x16 gameplay patterns, a column for each slot and a row for each phase",     \
            .recorded = true, .may_be_path = true                                                            \
    }

typedef struct {
    int count, phases;
    Shape shapes[MAX_PHASES][PAT_SLOTS];
} Gameplay;

// Without --gameplay there are no patterns and one phase.
bool gameplay_read(Job *job, const Setup *setup, Gameplay *gameplay, GError **error);
