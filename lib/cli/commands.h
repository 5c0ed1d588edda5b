// The options and commands that every tool has.
#pragma once

#include "lib/cli/job.h"

typedef enum {
    EFFORT_FAST,
    EFFORT_NORMAL,
    EFFORT_MAX
} Effort;

#define EFFORTS "fast|normal|max"
#define EFFORT_OPTION                                                                                        \
    {                                                                                                        \
        "effort", EFFORTS, "how much work goes into the search (default: normal)", .recorded = true          \
    }

#define SYNTAX_OPTION(assemblers)                                                                            \
    {                                                                                                        \
        "syntax", assemblers, "the assembler that a .inc is for (default: the first)", .outputs = "inc"      \
    }

extern const Option convert_options[], search_options[], verify_options[], preview_options[];

Effort settings_effort(const Settings *settings);
const Packer *settings_packer(const Settings *settings, const Packer *otherwise);

// The same, but no_packer if no output holds or describes the packed buffers. It is for a tool whose buffers
// do not depend on the packer.
const Packer *job_packer(const Job *job, const Packer *otherwise);

bool check_search_options(const Settings *settings, GError **error);

bool run_verify(Job *job, GError **error);
bool run_preview(Job *job, GError **error);
