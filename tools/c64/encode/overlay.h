// A bitmap with sprites over it.
#pragma once

#include "tools/c64/fit/overlay.h"
#include "tools/c64/settings.h"

Asset *overlay_encode(const Host *host, const Settings *settings, const Picture *picture,
                      const Overlay *overlay, GError **error);
