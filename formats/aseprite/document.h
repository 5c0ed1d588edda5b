// An Aseprite file taken apart, as docs/ase-file-specs.md in Aseprite's source describes it. It points into
// the file's bytes.
#pragma once

#include "formats/cursor.h"
#include "lib/film.h"

typedef struct {
    char *path; // with its groups' names
    int level;
    bool is_group, is_background;
    bool is_visible, is_normal; // with its groups'. The second is about its blend mode
    unsigned opacity;
    uint32_t tileset;
} AseLayer;

typedef enum {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP
} CelKind;

// A layer's picture in one frame.
typedef struct {
    int frame, layer, z_index;
    int x, y;
    unsigned opacity;
    CelKind kind;
    int width, height; // in pixels or tiles. A linked cel's width is the frame that it repeats
    uint32_t id_mask, flip_x, flip_y, turn; // of a tile's 32 bits
    ByteCursor data;
} AseCel;

typedef struct {
    uint32_t id, tiles;
    int width, height;
    ByteCursor data; // the tiles, one below the other; no bytes if they are in another file
} AseTileset;

typedef struct {
    int frames, width, height;
    int pixel_bytes; // 1 is indexed, 2 grey and alpha, and 4 RGBA
    int clear_index;
    Colour palette[MAX_PALETTE];
    int palette_size;
    GArray *layers, *cels, *tilesets, *tags; // the cels are by frame and then by layer
    GArray *durations;                       // of int, in milliseconds
} AseDocument;

// The document needs clearing even after a failure.
bool ase_document_read(GBytes *file, AseDocument *document, GError **error);
void ase_document_clear(AseDocument *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AseDocument, ase_document_clear)

// NULL if there is none.
const AseCel *ase_find_cel(const AseDocument *document, int frame, int layer);
