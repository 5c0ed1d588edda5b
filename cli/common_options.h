// The options that mean the same in every tool.
#pragma once

#include "cli/import_options.h"

extern const Option convert_options[], verify_options[], preview_options[];

bool parse_packer(const char *text, void *packer, GError **error);

// clang-format off
#define EFFORTS "fast|normal|max"
#define EFFORT_OPTION                                                                                        \
    {"effort", EFFORTS, "how much work goes into the search (default: normal)", SHARED_SETTING(effort),      \
     .recorded = true}

#define PACKERS "zx0|lz4|zstd|none"
#define PACKER_OPTION(packers, usual)                                                                        \
    {"packer", packers, "what packs the buffers (default: " usual ")", SHARED_SETTING(packer), parse_packer, \
     usual, .recorded = true}

#define VIDEO_OPTION                                                                                         \
    {"video", "pal|ntsc", "the machine that the data is timed for (default: pal)",                           \
     SHARED_SETTING(is_for_ntsc), .recorded = true}

#define SYNTAX_OPTION(usual, others, kinds)                                                                  \
    {"syntax", usual "|" others, "the assembler that source is written for (default: " usual ")",            \
     FRAME_SETTING(syntax), .otherwise = (usual), .outputs = (kinds)}
// clang-format on
