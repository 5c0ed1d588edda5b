// Playing an asset on the model, and comparing it with the art.
#pragma once

#include "tools/amiga/art.h"

extern const Option budget_options[];

bool layer_check(Job *job, const Asset *asset, Findings *findings, GError **error);

// As layer_check, but of a scrolling layer it draws every frame only near the turns, and then one in a step.
bool check_briefly(const Asset *asset, const Art *art, GError **error);
