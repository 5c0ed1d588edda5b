#include "cli/main.h"
#include "cli/common_outputs.h"
#include "tools/zx/commands.h"
#include "tools/zx/stages.h"

static const Command commands[] = {
    {"convert", "--back F --middle F --front F -o OUT..., or MAP... -o OUT...",
     "Make the shift tables and the renderer for three scrolling layers.",
     .options = {layer_options, convert_options, scene_options, reduce_options, dither_options,
                 encode_options},
     .outputs = {zx_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Run an asset's renderer, compare its pictures with the art, and count T-states.",
     .options = {verify_options, zx_verify_options, scene_options}, .inputs = INPUTS_ASSETS,
     .check_asset = check_verified_asset, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the Spectrum would show.",
     .options = {preview_options, zx_preview_options}, .outputs = {view_outputs}, .inputs = INPUTS_ASSETS,
     .check_asset = check_previewed_asset, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-zx",
        .summary = "Turns three layers of artwork into a parallax scroller for the ZX Spectrum 128.",
        .commands = commands,
        .stages = &zx_stages,
        .recalled = {scene_options, recalled_options},
        .keeps_other_sources = true,
        .report = report_costs,
    };
    return tool_main(&tool, argv);
}
