// Reading a picture or a C64 file, and framing it.
#pragma once

#include "formats/c64_bitmap.h"
#include "tools/c64/read/framing.h"
#include "tools/c64/read/palettes.h"

typedef struct {
    enum {
        TRANSPARENCY_REFUSE,
        TRANSPARENCY_IGNORE,
        TRANSPARENCY_FILL
    } kind;
    int fill; // the colour that fully transparent pixels become
} Transparency;

typedef struct {
    Framing framing;
    const char *palette;          // see palette_choose
    const Colour *stored_palette; // stands for a file that is FILE_UNKNOWN
    Transparency transparency;
    bool asks_to_scale; // which cannot apply to a C64 file
} Reading;

typedef struct {
    const char *path;
    Image *original; // as the file has it
    int columns, rows;
    Screenshot screenshot;

    // One of these, as it was read
    Art *art; // until it has been fitted
    C64File *native;

    // A C64 file has these at once, and art once it has been fitted
    Image *indexed; // one pixel for each hires pixel; the indices are VIC-II colours
    int border;     // NO_BORDER if the file does not say
} Picture;

Picture *picture_read(const Host *host, const char *path, const Reading *reading, const Import *import,
                      const PaletteChoice *palette, GError **error);

// Its steps. The second takes the image, which may be NULL after an error.
bool picture_is_art(const char *path, GBytes *file);
Picture *picture_of_art(const Host *host, const char *path, Image *original, const Reading *reading,
                        const Import *import, GError **error);
Picture *picture_of_native(const Host *host, const char *path, GBytes *file, const Reading *reading,
                           const Import *import, const PaletteChoice *palette, GError **error);

void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline const Image *picture_framed(const Picture *picture)
{
    return picture->art ? picture->art->picture : picture->indexed;
}

// The user's, or else the file's. NO_BORDER if neither says.
static inline int picture_border(const Picture *picture, int given)
{
    return given == NO_BORDER ? picture->border : given;
}

// Reads a C64 file, which is packed if its name says so.
C64File *native_file_read(const char *path, GBytes *file, size_t *unpacked_size, GError **error);
