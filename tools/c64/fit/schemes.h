// Finding the character mode and the shared colours that suit some pictures, or saying why none does.
#pragma once

#include "lib/host.h"
#include "tools/c64/fit/glyphs.h"

// All the cells of all the pictures, end to end.
typedef struct {
    const GPtrArray *pictures; // of Picture
    RecordSet *arts;           // of CellArt
    GArray *numbers;           // for each cell, its art
    GArray *given_set;         // of Glyph; NULL unless the user named one
} CellList;

void cell_list_clear(CellList *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CellList, cell_list_clear)

// `given_set` may be NULL.
CellList cell_list_of(const GPtrArray *pictures, GBytes *given_set);

static inline const CellArt *cell_list_art(const CellList *cells, int cell)
{
    return record_set_get(cells->arts, g_array_index(cells->numbers, int, cell));
}

// A way to show every cell.
typedef struct {
    Scheme scheme;
    GArray *glyphs; // a given set and a font have them by their codes
} Plan;

// How many characters the user leaves a mode.
int room_in(const CharacterRules *rules, const CharacterMode *mode);

// Returns the plans that have room, from the `most` likeliest schemes of the first mode that has any. If
// there are none, it fails, and sets `nearest` to the scheme that repainting would suit best, which has no
// mode if repainting cannot help.
GArray *plans_find(const Host *host, const CharacterRules *rules, const CellList *cells, int most,
                   Scheme *nearest, GError **error);

// An empty array of Plan, which will own their glyphs.
GArray *plans_new(void);
