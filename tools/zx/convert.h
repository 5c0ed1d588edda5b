// The convert command.
#pragma once

#include "lib/cli/job.h"

extern const Option layer_options[], build_options[];

bool check_convert(const Settings *settings, GError **error);
bool run_convert(Job *job, GError **error);
