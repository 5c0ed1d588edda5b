// What options.c, outputs.c and report.c give to main.c.
#pragma once

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/reduce_options.h"
#include "tools/amiga/settings.h"

extern const Option setup_options[], reading_options[], foreground_options[], encode_options[],
    budget_options[];
extern const OutputKind amiga_outputs[];

bool check_convert(const CommandLine *line, Settings *settings, GError **error);

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error);
