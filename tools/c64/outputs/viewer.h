// A .prg that shows one screen, which is packed inside it.
#pragma once

#include "lib/asset.h"

GBytes *viewer_write(const Asset *asset, GError **error);
