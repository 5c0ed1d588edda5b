#include "cli/common_options.h"

const Option convert_options[] = {
    {"output", "OUT", "write OUT; repeats; % is the input's stem; KIND:PATH overrides the extension",
     FRAME_SETTING(outputs), .letter = 'o', .repeats = true},
    {"explain", "OUT.png", "write the art with the places that break a rule marked", FRAME_SETTING(explain)},
    {"name", "NAME", "begin symbols with NAME (default: the input's stem)", FRAME_SETTING(name),
     .outputs = "inc h c"},
    {"list-outputs", NULL, "print the extensions that -o takes, for a build system",
     FRAME_SETTING(lists_outputs)},
    {0},
};

const Option verify_options[] = {
    {"source", "ART", "compare with ART, not with what the manifest names; % is the asset's stem; repeats",
     FRAME_SETTING(sources), .repeats = true},
    {"json", NULL, "print one JSON object for each asset", FRAME_SETTING(json)},
    {"max-blocks", "N", "fail if an asset takes more than N blocks", FRAME_SETTING(max_blocks),
     .most = INT_MAX},
    {"packer", PACKERS, "what to count an unpacked native file with (default: zx0)", SHARED_SETTING(packer),
     parse_packer, "zx0"},
    {0},
};

const Option preview_options[] = {
    {"output", "OUT", "write OUT; repeats; % is the asset's stem", FRAME_SETTING(outputs), .letter = 'o',
     .repeats = true},
    {"frame", "N", "show video frame N, counted from 0", FRAME_SETTING(frame), .most = INT_MAX},
    {0},
};

bool parse_packer(const char *text, void *packer, GError **error)
{
    *(const Packer **)packer = packer_named(text);
    return true;
}
