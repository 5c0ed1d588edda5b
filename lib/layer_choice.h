// Which layers of a map or an Aseprite file are read.
#pragma once

typedef struct {
    const char *only, *without; // names with commas between, or NULL
} LayerChoice;
