// Reading sheets and animations as the frames of sprites.
#pragma once

#include "tools/c64/artwork.h"

// Sets the artwork's frames, and adds one picture that holds them all.
bool sheet_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                GError **error);

// Once the picture's colours are numbered: a sheet without clear pixels has a colour that stands for them.
void sheet_clear_background(const Host *host, const Settings *settings, Artwork *artwork);
