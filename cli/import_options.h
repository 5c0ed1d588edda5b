// The options that say how a file becomes art, which mean the same in every tool.
#pragma once

#include "cli/options.h"

// Each takes an Import.
bool parse_layers(const char *text, void *import, GError **error);
bool parse_without_layers(const char *text, void *import, GError **error);
bool parse_frames(const char *text, void *import, GError **error);
bool parse_crop(const char *text, void *import, GError **error);
bool parse_scale(const char *text, void *import, GError **error);
bool parse_resize(const char *text, void *import, GError **error);
bool parse_place(const char *text, void *import, GError **error);
bool parse_key(const char *text, void *import, GError **error);

// clang-format off
#define IMPORT_OPTION(name, value, help, parse) {name, value, help, SHARED_SETTING(import), parse, .recorded = true}

#define LAYERS_OPTION(form)                                                                                  \
    form("layers", "NAME,...", "read just these layers of a map, or of an Aseprite, SpritePad or CharPad file", parse_layers)
#define WITHOUT_LAYERS_OPTION(form)                                                                          \
    form("without-layers", "NAME,...", "leave out these layers", parse_without_layers)
#define FRAME_OPTION(form)                                                                                   \
    form("frames", "N", "the frame to take from an animation: its number from 0, or a tag", parse_frames)
#define FRAME_LIST_OPTION                                                                                    \
    IMPORT_OPTION("frames", "LIST",                                                                          \
                  "the frames to take, in order: numbers from 0, ranges and tags, as in 0,4-7,walk", parse_frames)
#define CROP_OPTION(form)                                                                                    \
    form("crop", "AREA", "take only X,Y,WIDTH,HEIGHT of the picture", parse_crop)
#define SCALE_OPTION(form)                                                                                   \
    form("scale", "SCALE", "file pixels to a pixel: N or NxM; or wide if each stands for two", parse_scale)
#define RESIZE_OPTION(form)                                                                                  \
    form("resize", "SIZE", "resize it to WxH, Wx or xH, or keep its shape with fit:WxH or fill:WxH", parse_resize)
#define PLACE_OPTION(form)                                                                                   \
    form("place", "PLACE", "where a small picture goes: X,Y, centre or bottom", parse_place)
#define KEY_OPTION(form)                                                                                     \
    form("transparent", "KEY",                                                                               \
         "RRGGBB,... or a palette index that is clear too; alpha for just the file's own; or ignore for none", \
         parse_key)

// All of them for one picture, each in this form, which takes what IMPORT_OPTION does.
#define PICTURE_OPTIONS(form)                                                                                \
    LAYERS_OPTION(form), WITHOUT_LAYERS_OPTION(form), FRAME_OPTION(form), CROP_OPTION(form),                 \
    SCALE_OPTION(form), RESIZE_OPTION(form), PLACE_OPTION(form), KEY_OPTION(form)

// Those for the pictures of a sheet, whose --frames is among sheet_options.
#define SHEET_PICTURE_OPTIONS                                                                                \
    LAYERS_OPTION(IMPORT_OPTION), WITHOUT_LAYERS_OPTION(IMPORT_OPTION), CROP_OPTION(IMPORT_OPTION),          \
    SCALE_OPTION(IMPORT_OPTION), RESIZE_OPTION(IMPORT_OPTION), PLACE_OPTION(IMPORT_OPTION)
// clang-format on

// How sheets are cut, and which frames are taken.
extern const Option sheet_options[];

// --join, which makes all the inputs one job.
extern const Option join_options[];
