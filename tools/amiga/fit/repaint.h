// What --reduce does to the two pictures.
#pragma once

#include "tools/amiga/artwork.h"

// Each replaces the art if it has to change, and then sets `is_changed`.
bool repaint_layer(const Host *host, const Settings *settings, Art **art, bool may_take_colour0,
                   bool *is_changed, GError **error);
bool repaint_bitplanes(const Host *host, const Settings *settings, Art **art, bool *is_changed,
                       GError **error);
