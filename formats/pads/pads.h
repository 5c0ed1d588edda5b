// The projects of Subchrist Software's editors for the C64: SpritePad (.spd) and CharPad (.ctm). Their
// pictures have the VIC-II's colours for indices, and one pixel for each hires pixel.
#pragma once

#include "lib/film.h"
#include "lib/host.h"
#include "lib/layer_choice.h"

bool is_spritepad_file(GBytes *file);

// SpritePad 1.8 wrote no signature, so this goes by the size and the content.
bool may_be_old_spritepad_file(GBytes *file);

// Takes either kind. The layer is "sprites", "unexpanded" or "tiles".
Film *spritepad_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error);

bool is_charpad_file(GBytes *file);

// The layer is "map", "characters" or "tiles".
Film *charpad_file_read(const Host *host, GBytes *file, const LayerChoice *layers, GError **error);
