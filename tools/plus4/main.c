#include "formats/manifest.h"
#include "formats/outputs.h"
#include "lib/cli/commands.h"
#include "tools/plus4/check.h"
#include "tools/plus4/convert.h"
#include "tools/plus4/demo.h"

static const Command commands[] = {
    {"convert", "SHEET... -o OUT...", "Shift and mask a sheet's frames for every position.",
     .options = {convert_options, search_options, reading_options, encode_options},
     .outputs = {demo_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Draw every frame at every phase, compare it with the art, and count its costs.",
     .options = {verify_options, budget_options, reading_options}, .check = reading_check_options,
     .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the TED would show as the sprites move.",
     .options = {preview_options}, .outputs = {view_outputs}, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-plus4",
        .summary = "Turns sprite sheets into Plus/4 character sprites that skip every empty character.",
        .commands = commands,
        .block_bytes = 254,
        .load = manifest_load,
        .check = sprites_check,
        .play = demo_play,
    };
    return tool_main(&tool, argv);
}
