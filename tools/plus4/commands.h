// What options.c, outputs.c and report.c give to main.c.
#pragma once

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/reduce_options.h"
#include "tools/plus4/settings.h"

extern const Option packing_options[], reading_options[], encode_options[], budget_options[];
extern const OutputKind plus4_outputs[];

bool check_reading(const CommandLine *line, Settings *settings, GError **error);
bool check_convert(const CommandLine *line, Settings *settings, GError **error);

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error);
