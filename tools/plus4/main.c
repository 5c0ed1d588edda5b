#include "cli/main.h"
#include "cli/common_outputs.h"
#include "tools/plus4/commands.h"
#include "tools/plus4/stages.h"

static const Command commands[] = {
    {"convert", "SHEET... -o OUT...", "Shift and mask a sheet's frames for every position.",
     .options = {convert_options, packing_options, sheet_options, join_options, reading_options,
                 reduce_options, dither_options, encode_options},
     .outputs = {plus4_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Draw every frame at every phase, compare it with the art, and count its costs.",
     .options = {verify_options, budget_options, sheet_options, reading_options}, .check = check_reading,
     .inputs = INPUTS_ASSETS, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the TED would show as the sprites move.",
     .options = {preview_options}, .outputs = {view_outputs}, .inputs = INPUTS_ASSETS, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-plus4",
        .summary = "Turns sprite sheets into Plus/4 character sprites that skip every empty character.",
        .commands = commands,
        .stages = &plus4_stages,
        .recalled = {sheet_options, reading_options},
        .report = report_costs,
    };
    return tool_main(&tool, argv);
}
