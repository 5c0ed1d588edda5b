// What options.c, outputs.c and report.c give to main.c.
#pragma once

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/reduce_options.h"
#include "tools/zx/settings.h"

extern const Option layer_options[], scene_options[], recalled_options[], encode_options[],
    zx_verify_options[], zx_preview_options[];
extern const OutputKind zx_outputs[];

bool check_convert(const CommandLine *line, Settings *settings, GError **error);
bool check_verified_asset(Job *job, Asset *asset, GError **error);
bool check_previewed_asset(Job *job, Asset *asset, GError **error);

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error);
