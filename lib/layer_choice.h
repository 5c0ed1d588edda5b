// Which layers of a map or an Aseprite file are read.
#pragma once

#include "lib/error.h"

typedef struct {
    const char *only, *without; // names with commas between, or NULL
} LayerChoice;

// A path is a layer's name after those of its groups, as in "far/hills". Any of those names it, or several in
// a row.
bool layer_is_named(const char *path, const char *name);

// `visible` says which layers the editor shows, and then which are read. A name picks the layers that it
// names and that are visible, or all of them if none is. One that names no layer is refused.
bool layer_choice_apply(const LayerChoice *choice, const char *const *paths, bool *visible, int count,
                        GError **error);
