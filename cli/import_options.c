#include "cli/import_options.h"

bool parse_layers(const char *text, void *import, GError **error)
{
    ((Import *)import)->layers.only = text;
    return true;
}

bool parse_without_layers(const char *text, void *import, GError **error)
{
    ((Import *)import)->layers.without = text;
    return true;
}

bool parse_frames(const char *text, void *import, GError **error)
{
    ((Import *)import)->frames = text;
    return true;
}

bool parse_crop(const char *text, void *import, GError **error)
{
    return geometry_parse_crop(text, &((Import *)import)->geometry, error);
}

bool parse_scale(const char *text, void *import, GError **error)
{
    return geometry_parse_scale(text, &((Import *)import)->geometry, error);
}

bool parse_resize(const char *text, void *import, GError **error)
{
    return geometry_parse_resize(text, &((Import *)import)->geometry, error);
}

bool parse_place(const char *text, void *import, GError **error)
{
    return geometry_parse_place(text, &((Import *)import)->geometry, error);
}

bool parse_key(const char *text, void *import, GError **error)
{
    return key_parse(text, &((Import *)import)->key, error);
}

static bool parse_cell(const char *text, void *setting, GError **error)
{
    Cutting *cutting = setting;
    int sides[2];
    if (parse_numbers(text, "xX", 1, MAX_IMAGE_SIDE, sides, 2) != 2 || sides[0] > cutting->largest.width ||
        sides[1] > cutting->largest.height)
        return fail_usage(error, "--cell takes WxH, from 1x1 to %dx%d, not '%s'", cutting->largest.width,
                          cutting->largest.height, text);
    cutting->cell = (Size){sides[0], sides[1]};
    return true;
}

const Option sheet_options[] = {
    {"cell", "WxH",
     "the size of a frame (default: an animation's own, or the machine's usual one if that fits)",
     SHARED_SETTING(cutting), parse_cell, .recorded = true},
    {"margin", "N", "pixels around the frames of a sheet", SHARED_SETTING(cutting.margin),
     .most = MAX_IMAGE_SIDE, .recorded = true},
    {"spacing", "N", "pixels between them", SHARED_SETTING(cutting.spacing), .most = MAX_IMAGE_SIDE,
     .recorded = true},
    FRAME_LIST_OPTION,
    {"mirror", NULL, "add a mirrored copy of each frame, after them all", SHARED_SETTING(cutting.mirrors),
     .recorded = true},
    {0},
};

const Option join_options[] = {
    {"join", NULL, "take the files as the frames of one sheet, in order", FRAME_SETTING(joins)},
    {0},
};
