#include "cli/main.h"
#include "cli/common_outputs.h"
#include "tools/amiga/commands.h"
#include "tools/amiga/stages.h"

static const Command commands[] = {
    {"convert", "PICTURE... -o OUT...", "Slice a picture into a sprite layer, and plan its Copper list.",
     .options = {convert_options, setup_options, reading_options, foreground_options, reduce_options,
                 dither_options, encode_options},
     .outputs = {amiga_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Play an asset, compare it with the art, and count its cycles and bytes.",
     .options = {verify_options, budget_options, reading_options, foreground_options, reduce_options},
     .inputs = INPUTS_ASSETS, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the display window would show.",
     .options = {preview_options}, .outputs = {view_outputs}, .inputs = INPUTS_ASSETS, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-amiga",
        .summary = "Turns artwork into an Amiga sprite layer with a cheap Copper list.",
        .commands = commands,
        .stages = &amiga_stages,
        .recalled = {setup_options, reading_options, foreground_options},
        .report = report_costs,
    };
    return tool_main(&tool, argv);
}
