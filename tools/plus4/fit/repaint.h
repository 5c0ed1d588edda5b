// What --reduce does to a sheet: it gives it two or four of the TED's colours.
#pragma once

#include "tools/plus4/settings.h"

// Replaces the frames' art unless that is legal. `inks` then no longer name the old colours.
bool repaint_frames(const Host *host, const Settings *settings, Frames *frames, bool is_legal, TedInks *inks,
                    GError **error);
