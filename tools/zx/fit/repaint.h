// What --reduce does to the colours of the layers: they become ink, paper and mask.
#pragma once

#include "tools/zx/artwork.h"

// The layers as they were read, which the record of their repainting needs.
typedef struct {
    Image *pictures[LAYERS];
    bool are_recalled; // the asset that is being verified has said what they became
} Originals;

void originals_clear(Originals *originals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Originals, originals_clear)

// Replaces the arts unless their colours are legal. `inks` then name the new colours, if any.
bool repaint_layers(const Host *host, const Settings *settings, Artwork *artwork, InkColours *inks,
                    Originals *originals, GError **error);

// Records the arts as they are now.
bool repainted_layers_keep(const Host *host, const Artwork *artwork, const Originals *originals,
                           GError **error);
