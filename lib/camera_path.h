// A camera path: a text file that gives some whole numbers for each frame.
//
//     0 16              # one frame; spaces, tabs or commas separate the numbers
//     wait 50           # 50 more frames at the same place
//     to 200 16 in 100  # 100 more frames, which move steadily and end there
//     by -2 0 for 30    # 30 more frames, each moved by this much
#pragma once

#include "lib/error.h"

enum {
    MAX_PATH_NUMBERS = 8,
    MAX_PATH_FRAMES = 1000000,
    MAX_PATH_VALUE = 1000000000 // and its negative
};

typedef struct {
    int numbers; // a frame
    int frames;  // at least 1
    int *values;
    int *lines; // where each frame comes from, counted from 1, for messages
} CameraPath;

// Every value must be a multiple of `step`, and `to` rounds to the nearest. The caller checks the range.
// Messages give the line but not the file.
CameraPath *camera_path_read(GBytes *file, int numbers, int step, GError **error);
void camera_path_free(CameraPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CameraPath, camera_path_free)

static inline const int *camera_path_frame(const CameraPath *path, int frame)
{
    return path->values + frame * path->numbers;
}
