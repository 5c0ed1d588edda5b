// The pictures that --reduce has repainted. The manifest records them, so `verify` repaints nothing, and
// --repainted writes them out.
#pragma once

#include "lib/host.h"

// The picture with this name goes to the path of --repainted. The others go beside it.
#define MAIN_REPAINTING "art"

typedef struct {
    char *subject;  // the host's, or NULL
    char *name;     // a word that can be part of a file's name
    char *checksum; // of the source's pixels
    Image *picture;
} RepaintedPicture;

Repaintings *repaintings_new(void);
void repaintings_free(Repaintings *all);

// Adds one from a manifest, and takes its strings and its picture.
void repaintings_add_recorded(Repaintings *all, RepaintedPicture repainted);

// Pointers to RepaintedPicture, in no particular order.
const GPtrArray *repaintings_kept(const Repaintings *all);

// Keeps a copy of a repainted picture, which has its source's size, even one in which nothing changed. From
// any thread.
bool repainting_keep(const Host *host, const char *name, const Image *source, const Image *repainted,
                     GError **error);

// Gives the picture that was kept under a name, counted from 0 among those, the pixels of one that is like it
// but repainted further.
void repainting_revise(const Host *host, const char *name, guint number, const Image *repainted);

// While an asset that records a picture of this name is verified, sets `repainted` to a copy of that, and
// fails if `source` is neither what it was made from nor the picture itself. Otherwise sets it to NULL.
bool repainting_recall(const Host *host, const char *name, const Image *source, Image **repainted,
                       GError **error);
