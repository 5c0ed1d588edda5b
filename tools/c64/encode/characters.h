// Pictures as a character set and a map each.
#pragma once

#include "tools/c64/artwork.h"
#include "tools/c64/fit/schemes.h"

Asset *characters_encode(const Host *host, const Settings *settings, const Artwork *artwork, GError **error);

// Its first step. With --reduce, art that has no plan is repainted, and the cells are listed again.
GArray *characters_plan(const Host *host, const Settings *settings, const Artwork *artwork, CellList *cells,
                        GError **error);

// Its second, which returns the buffer. The layout gets one map for all the cells, without a size.
GByteArray *characters_arrange(const Host *host, const Settings *settings, const Artwork *artwork,
                               const CellList *cells, const GArray *plans, CharacterLayout *layout,
                               GError **error);
