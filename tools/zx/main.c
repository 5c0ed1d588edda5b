#include "formats/outputs.h"
#include "lib/cli/commands.h"
#include "tools/zx/convert.h"
#include "tools/zx/outputs.h"
#include "tools/zx/scene.h"
#include "tools/zx/tour.h"
#include "tools/zx/verify.h"

static const Option camera_options[] = {
    {"camera", "BX,BY,MX,MY,FX,FY", "show this one view"},
    {0},
};

static const Command commands[] = {
    {"convert", "--back F --middle F --front F -o OUT..., or MAP... -o OUT...",
     "Make the shift tables and the renderer for three scrolling layers.",
     .options = {layer_options, convert_options, scene_options, build_options},
     .outputs = {zx_outputs, asset_outputs, view_outputs}, .check = check_convert, .run = run_convert},
    {"verify", "ASSET...", "Run an asset's renderer, compare its pictures with the art, and count T-states.",
     .options = {verify_options, zx_verify_options, scene_options}, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the Spectrum would show.",
     .options = {preview_options, camera_options}, .outputs = {view_outputs}, .run = run_preview},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-zx",
        .summary = "Turns three layers of artwork into a parallax scroller for the ZX Spectrum 128.",
        .commands = commands,
        .block_bytes = TRD_SECTOR_BYTES,
        .load = zx_load,
        .check = zx_check,
        .play = tour_play,
    };
    return tool_main(&tool, argv);
}
