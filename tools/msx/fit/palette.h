// Giving a level's colours their places in the palette.
#pragma once

#include "tools/msx/level.h"

typedef struct {
    Ink inks[PALETTE_ENTRIES];
    bool is_fixed;  // by --palette; otherwise entries change as they are needed
    unsigned taken; // a bit for each entry
    int backdrop;
} LevelPalette;

// What the BIOS sets.
extern const LevelPalette standard_palette;

// Sets the sprites' entries, or refuses their colours. The foreground's get what room is left.
bool palette_fit(LevelPalette *palette, Level *level, GError **error);

// Takes the entries that the backdrop and the sprites will need, to see what is left.
bool palette_reserve_sprites(LevelPalette *palette, const Level *level, GError **error);
