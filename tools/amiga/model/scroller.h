// What the players do to chip RAM, done in C from the asset's bytes.
#pragma once

#include "tools/amiga/format.h"
#include "tools/amiga/model/schedule.h"
#include "tools/amiga/model/stopwatch.h"

// Making a list ready for a pair of pixels.
typedef struct {
    int pair, frames_left;
    bool is_due[GROUPS];
    const uint8_t *next_patches;
} PatchJob;

typedef struct {
    Amiga *amiga;
    uint32_t address, holes;
    PatchSchedule schedule;

    int wanted;              // where the game is, less the lead, in 256ths of a pixel
    int history[MAX_PERIOD]; // its pixel in the last frames, the oldest first
    int first_column;        // that the ring holds; it does not wrap
    int pairs[2], steps[4];  // the last even and odd pairs that had a job, and each list's step
    PatchJob job;
    // In the last frame.
    GArray *work; // of Work
    bool has_patched;
    int blits, blitted_words;
} Scroller;

// Writes an address into the two MOVEs whose first value is at `place`.
void chip_set_address(Amiga *amiga, uint32_t place, uint32_t address);

// Joins a layer's list with the two holes, side by side, of the screen's, and meters its lines.
void link_list(Amiga *amiga, uint32_t list, uint32_t list_bytes, uint32_t holes);

// Refuses a schedule that would reach outside its buffers. The asset must outlive it.
Scroller *scroller_new(const Asset *asset, const AmigaLayout *layout, Amiga *amiga, uint32_t address,
                       uint32_t holes, GError **error);
void scroller_free(Scroller *scroller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scroller, scroller_free)

// Lists are numbered from 0 to twice the banks.
uint32_t scroller_list_address(const Scroller *scroller, int list);

// As scroll_move, for a speed within the asset's. Returns the position that the frame shows.
int scroller_move(Scroller *scroller, int speed);
