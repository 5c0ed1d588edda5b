// Whether a tune can share the machine with a scroller or a viewer.
#pragma once

#include "lib/host.h"
#include "tools/c64/scroller.h"

typedef struct {
    const char *path;
    SidFile sid;
    int checksum;   // of the file
    int start, end; // of the memory that it uses, besides the zero page and the stack
} Tune;

Tune *tune_read(const Host *host, const char *path, GError **error);
void tune_free(Tune *tune);

// What a program leaves to a tune.
typedef struct {
    const char *host;   // the program, for messages
    int end;            // of the memory from FREE_START on
    int zero_page_end;  // of the program's own, from PLAYER_ZERO_PAGE on
    int cycles;         // in a frame
    const char *remedy; // for too many of those, to go after the message
} TuneRoom;

// Plays it for a while, to find its memory and its cycles. Refuses it if it takes what is not left to it.
bool tune_fit(Tune *tune, const TuneRoom *room, GError **error);
