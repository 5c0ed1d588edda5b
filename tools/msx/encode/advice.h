// Telling the artist what costs most, and what would help.
#pragma once

#include "tools/msx/encode/design.h"

// The frames whose new patterns are hardest to upload in time.
typedef struct {
    int first, last, uploads;
} Stretch;

// The busiest stretch outside those that `taken` marks, which it then marks too. `taken` may be NULL.
Stretch busiest_stretch(const LevelDesign *design, bool *taken);

void advise(const LevelDesign *design, const ForegroundMask *mask, const char *name, GString *text);
