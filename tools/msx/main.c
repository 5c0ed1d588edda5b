#include "formats/manifest.h"
#include "formats/outputs.h"
#include "lib/cli/commands.h"
#include "tools/msx/convert.h"
#include "tools/msx/gameplay.h"
#include "tools/msx/model/playback.h"
#include "tools/msx/outputs.h"
#include "tools/msx/verify.h"

static const Option msx_verify_options[] = {
    MAX_UPLOADS_OPTION,
    PATH_OPTION,
    GAMEPLAY_OPTION,
    {0},
};

static const Command commands[] = {
    {"convert", "LEVEL... -o OUT...", "Mask the sprites of Tiled maps, and schedule their uploads.",
     .options = {convert_options, msx_options, setup_options},
     .outputs = {msx_outputs, asset_outputs, view_outputs}, .check = check_convert, .joins_inputs = true,
     .run = run_convert},
    {"verify", "ASSET...", "Play an asset, compare it with its levels, and report its costs.",
     .options = {verify_options, msx_verify_options}, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the V9938 would show.", .options = {preview_options},
     .outputs = {view_outputs}, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-msx",
        .summary = "Turns Tiled levels into MSX2 sprites that pass behind the foreground.",
        .commands = commands,
        .block_bytes = BANK_BYTES,
        .load = manifest_load,
        .check = check_asset,
        .play = play_asset,
    };
    return tool_main(&tool, argv);
}
