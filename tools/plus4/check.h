// What verify does with an asset, and convert with its result.
#pragma once

#include "tools/plus4/trial.h"

extern const Option budget_options[];

// Plays every bank against the sheet.
bool sprites_compare(const Asset *asset, const Sheet *sheet, int threads, Costs *costs, GError **error);

bool sprites_check(Job *job, const Asset *asset, Findings *findings, GError **error);
