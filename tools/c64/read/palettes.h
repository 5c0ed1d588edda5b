// The RGB values that stand for the VIC-II's colours: the known ones, and what --palette names.
#pragma once

#include "lib/art.h"
#include "tools/c64/colours.h"

typedef struct {
    const char *name;
    uint32_t rgb[C64_COLOURS];
    bool is_common; // much published art is saved in it
} KnownPalette;

extern const KnownPalette known_palettes[]; // ends with an empty entry

typedef enum {
    PALETTE_IDENTIFY,
    PALETTE_GIVEN,
    PALETTE_OWN_INDICES
} PaletteRule;

typedef struct {
    PaletteRule rule;
    Colour colours[C64_COLOURS]; // the given ones, or the default
    bool is_from_file;
} PaletteChoice;

// Takes --palette: a known name, a file, "indices", or NULL for the default.
bool palette_choose(const Host *host, const char *choice, PaletteChoice *palette, GError **error);

bool is_palette_file(const char *choice);

// Refuses a choice that is none of those, without reading any file.
bool palette_choice_check(const char *choice, GError **error);

// Appends a line for each known palette.
void palettes_describe(GString *text);
