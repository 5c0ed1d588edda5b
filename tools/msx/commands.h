// What options.c, outputs.c and report.c give to main.c.
#pragma once

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/reduce_options.h"
#include "tools/msx/settings.h"

extern const Option encode_options[], file_options[], budget_options[], setup_options[];
extern const OutputKind msx_outputs[], advice_output;

bool check_setup(const CommandLine *line, Settings *settings, GError **error);
bool check_convert(const CommandLine *line, Settings *settings, GError **error);

bool convert_levels(Job *job, GError **error);
bool check_preview(Job *job, Asset *asset, GError **error);

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error);
