// How long a call of the player takes: its work, fitted into the bus cycles that the display leaves.
#pragma once

#include "tools/amiga/model/amiga.h"

// The parts of player/scroll.s that take time.
typedef enum {
    WORK_CALL, // what every call does
    WORK_NEW_JOB,
    WORK_POINTERS,
    WORK_FETCH_TILES, // `words` counts lines
    WORK_FETCH_BUFFER,
    WORK_PATCHING, // what surrounds a frame's blits
    WORK_FILL,
    WORK_MASKED_FILL,
    WORK_COPYING, // what comes before a group of copies
    WORK_COPY
} WorkKind;

typedef struct {
    WorkKind kind;
    int words;
} Work;

// Raster lines from a call at the start of `call_line` until its last blit has ended, on an A500 with no fast
// RAM. `work` is an array of Work, and the bus is as the Amiga's last frame left it.
double stopwatch_lines(const Amiga *amiga, const GArray *work, int call_line);
