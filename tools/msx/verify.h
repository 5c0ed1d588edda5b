// The tool's part in `verify` and `preview`.
#pragma once

#include "lib/cli/job.h"

#define MAX_UPLOADS_OPTION                                                                                   \
    {                                                                                                        \
        "max-uploads", "N", "fail if a frame has more than N uploads", .most = INT_MAX                       \
    }

bool check_asset(Job *job, const Asset *asset, Findings *findings, GError **error);
