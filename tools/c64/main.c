#include "cli/main.h"
#include "cli/common_outputs.h"
#include "tools/c64/commands.h"
#include "tools/c64/stages.h"

static bool run_palettes(Job *job, GError **error)
{
    palettes_describe(job->report);
    return true;
}

static const Command commands[] = {
    {"convert", "PICTURE... -o OUT...", "Place a picture's colours so that it packs small.",
     .options = {convert_options, still_options, reading_options, rule_options, overlay_options,
                 reduce_options, dither_options, still_output_options, viewer_options},
     .outputs = {c64_outputs, slideshow_outputs, asset_outputs, view_outputs}, .check = check_convert,
     .run = run_convert},
    {"stream", "SECTION... -o OUT...", "Make the buffers for a picture that scrolls by while it loads.",
     .options = {convert_options, stream_options, scroller_options, reading_options, rule_options,
                 reduce_options, dither_options, stream_output_options},
     .outputs = {stream_outputs, asset_outputs, view_outputs}, .check = check_stream, .inputs = INPUTS_JOINED,
     .run = run_convert},
    {"characters", "PICTURE... -o OUT...", "Turn pictures and maps into a character set and screen codes.",
     .options = {convert_options, character_options, character_rule_options, character_set_options,
                 reading_options, reduce_options, dither_options, still_output_options, viewer_options},
     .outputs = {character_outputs, asset_outputs, view_outputs}, .check = check_characters,
     .run = run_convert},
    {"sprites", "SHEET... -o OUT...", "Turn a sheet or an animation into hardware sprites.",
     .options = {convert_options, sprite_options, sheet_options, join_options, delay_options, reduce_options,
                 dither_options, viewer_options},
     .outputs = {sprite_outputs, asset_outputs, view_outputs}, .check = check_sprites, .run = run_convert},
    {"interlace", "PICTURE [SECOND] -o OUT...",
     "Turn one picture, or two frames, into two bitmaps that are shown in turn.",
     .options = {convert_options, interlace_options, shift_options, reading_options, reduce_options,
                 dither_options, still_output_options, viewer_options},
     .outputs = {interlace_outputs, asset_outputs, view_outputs}, .check = check_interlace,
     .inputs = INPUTS_JOINED, .run = run_convert},
    {"fli", "PICTURE... -o OUT...", "Turn a picture into a bitmap whose every line has colours of its own.",
     .options = {convert_options, fli_options, reading_options, reduce_options, dither_options,
                 viewer_options},
     .outputs = {fli_outputs, asset_outputs, view_outputs}, .check = check_fli, .run = run_convert},
    {"animate", "FRAMES... -o OUT...", "Turn frames into a bitmap or characters, and the changes to them.",
     .options = {convert_options, animation_options, delay_options, rule_options, character_rule_options,
                 character_set_options, reading_options, reduce_options, dither_options, still_output_options,
                 viewer_options},
     .outputs = {animation_outputs, asset_outputs, view_outputs}, .check = check_animate,
     .inputs = INPUTS_JOINED, .run = run_convert},
    {"verify", "ASSET...", "Play an asset or a C64 file, compare it with the art, and count its blocks.",
     .options = {still_verify_options, verify_options, stream_verify_options, reading_options},
     .check = check_reading, .check_asset = check_verified_asset, .inputs = INPUTS_ASSETS, .run = run_verify},
    {"preview", "ASSET... -o OUT...", "Draw what the VIC-II would show.",
     .options = {preview_options, preview_palette_options}, .outputs = {view_outputs}, .check = check_reading,
     .check_asset = apply_preview_palette, .inputs = INPUTS_ASSETS, .run = run_preview},
    {"spot", "PICTURE [-o PATH] [-f LETTERS] [-b DIGITS] [-h] [-s] [-v]",
     "Convert with SPOT's arguments and file names.",
     .options = {spot_options, still_options, reading_options}, .check = check_spot, .run = run_spot,
     .translate = translate_spot},
    {"palettes", NULL, "List the known palettes.", .run = run_palettes},
    {0},
};

int main(int argc, char **argv)
{
    static const Tool tool = {
        .name = "beam-c64",
        .summary = "Turns artwork into C64 bitmaps, characters, sprites, animations and scroller buffers "
                   "that pack small.",
        .commands = commands,
        .stages = &c64_stages,
        .recalled = {reading_options, rule_options, still_output_options, scroller_options,
                     character_set_options, sheet_options, delay_options, shift_options, overlay_options},
        .reports_without_art = true,
        .report = report_costs,
    };
    return tool_main(&tool, argv);
}
