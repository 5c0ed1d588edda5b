#include "formats/manifest.h"
#include "formats/outputs.h"
#include "lib/cli/commands.h"
#include "tools/amiga/check.h"
#include "tools/amiga/convert.h"
#include "tools/amiga/outputs.h"
#include "tools/amiga/play.h"
#include "tools/amiga/setup.h"

static const Command commands[] = {
    {"convert", "PICTURE... -o OUT...", "Slice a picture into a sprite layer, and plan its Copper list.",
     .options = {convert_options, setup_options, reading_options, layer_options, search_options},
     .outputs = {amiga_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Play an asset, compare it with the art, and count its cycles and bytes.",
     .options = {verify_options, budget_options, reading_options}, .check = reading_check_options,
     .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the display window would show.",
     .options = {preview_options}, .outputs = {view_outputs}, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-amiga",
        .summary = "Turns artwork into an Amiga sprite layer with a cheap Copper list.",
        .commands = commands,
        .block_bytes = 512,
        .load = manifest_load,
        .check = layer_check,
        .play = layer_play,
    };
    return tool_main(&tool, argv);
}
