// What options.c, outputs.c and report.c give to main.c.
#pragma once

#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/reduce_options.h"
#include "tools/c64/settings.h"

extern const Option reading_options[], rule_options[], still_options[], still_output_options[],
    stream_options[], scroller_options[], stream_output_options[], still_verify_options[],
    stream_verify_options[], preview_palette_options[], spot_options[], character_options[],
    character_set_options[], sprite_options[], delay_options[], viewer_options[], animation_options[],
    character_rule_options[], interlace_options[], shift_options[], overlay_options[], fli_options[];
extern const OutputKind c64_outputs[], character_outputs[], sprite_outputs[], slideshow_outputs[],
    stream_outputs[], interlace_outputs[], animation_outputs[], fli_outputs[];

// Leaves out a set that the user named.
GBytes *first_buffer_make(Job *job, const Output *output, const Asset *asset, GError **error);

// clang-format off
#define PALETTE_OPTION                                                                                       \
    {"palette", "PALETTE",                                                                                   \
     "a known palette's name, a palette file, a picture, or indices (default: identify it)",                 \
     SETTING(reading.palette), .recorded = true, .names_file = is_palette_file}
// clang-format on

bool parse_background(const char *text, void *rules, GError **error);

#define SPOT_FORMAT_LETTERS "kmscg2oxpb"

void settle_ordering(Settings *settings);
bool check_reading(const CommandLine *line, Settings *settings, GError **error);
bool check_convert(const CommandLine *line, Settings *settings, GError **error);
bool check_stream(const CommandLine *line, Settings *settings, GError **error);
bool check_characters(const CommandLine *line, Settings *settings, GError **error);
bool check_sprites(const CommandLine *line, Settings *settings, GError **error);
bool check_interlace(const CommandLine *line, Settings *settings, GError **error);
bool check_fli(const CommandLine *line, Settings *settings, GError **error);
bool check_animate(const CommandLine *line, Settings *settings, GError **error);
bool check_spot(const CommandLine *line, Settings *settings, GError **error);
bool check_verified_asset(Job *job, Asset *asset, GError **error);
bool apply_preview_palette(Job *job, Asset *asset, GError **error);
void translate_spot(GPtrArray *arguments);
bool run_spot(Job *job, GError **error);

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error);
