#include "cli/main.h"
#include "cli/common_outputs.h"
#include "tools/msx/commands.h"
#include "tools/msx/stages.h"

static const Command commands[] = {
    {"convert", "LEVEL... -o OUT...", "Mask the sprites of Tiled maps, and schedule their uploads.",
     .options = {convert_options, encode_options, file_options, budget_options, setup_options, reduce_options,
                 dither_options},
     .outputs = {msx_outputs, asset_outputs, view_outputs}, .check = check_convert, .inputs = INPUTS_JOINED,
     .run = convert_levels},
    {"verify", "ASSET...", "Play an asset, compare it with its levels, and report its costs.",
     .options = {verify_options, budget_options, file_options}, .check = check_setup, .inputs = INPUTS_ASSETS,
     .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the V9938 would show.", .options = {preview_options},
     .outputs = {view_outputs}, .inputs = INPUTS_ASSETS, .check_asset = check_preview, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-msx",
        .summary = "Turns Tiled levels into MSX2 sprites that pass behind the foreground.",
        .commands = commands,
        .stages = &msx_stages,
        .recalled = {file_options, setup_options},
        .report = report_costs,
    };
    return tool_main(&tool, argv);
}
