// How the game shares out the screen, the SAT and the PATs, and how its levels are to be read.
#pragma once

#include "lib/cli/job.h"
#include "tools/msx/hardware.h"

enum {
    MAX_PATS = 48, // the rest of VRAM is the least that a screen needs
    MAX_PHASES = 16,
    UPPER = 0,
    LOWER = 1,
    HALVES = 2
};

typedef struct {
    int lines;
    int gameplay_sprites, sprites[HALVES], sprites_on_a_line;
    int pats[HALVES], gameplay_patterns;
    int phases;    // of the gameplay patterns' animation
    bool rotates;  // each half goes through its own PATs in turn
    int hole_size; // the largest that is filled

    // These override the map. They are NULL if not given.
    const char *speed, *camera_y, *split, *path, *layers, *key_colour, *colours;
} Setup;

#define PATH_OPTION                                                                                          \
    {                                                                                                        \
        "path", "FILE",                                                                                      \
            "the camera's x and y on each frame; % is the level's stem (default: its camera_path)",          \
            .recorded = true, .may_be_path = true                                                            \
    }

extern const Option setup_options[];

// What the command line leaves out comes from `asset`, if there is one, and else from the defaults.
bool setup_parse(const Settings *settings, const Asset *asset, Setup *setup, GError **error);

static inline int setup_pat_count(const Setup *setup)
{
    return setup->pats[UPPER] + setup->pats[LOWER];
}

// The slots of one PAT that are left for parallax.
static inline int setup_slots(const Setup *setup)
{
    return PAT_SLOTS - setup->gameplay_patterns;
}
