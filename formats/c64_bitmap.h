// The VIC-II's bitmap modes, and their files: Koala and its kin. docs/c64-formats.md gives the layouts.
#pragma once

#include "lib/image.h"

enum {
    C64_COLOURS = 16,
    C64_SCREEN_COLUMNS = 40,
    C64_SCREEN_ROWS = 25,
    C64_SCREEN_CELLS = C64_SCREEN_COLUMNS * C64_SCREEN_ROWS,
    C64_BITMAP_BYTES = 8 * C64_SCREEN_CELLS,
    C64_WIDTH = 320,
    C64_HEIGHT = 200,
    C64_MAX_CELLS = 1 << 17,
    C64_ABSENT = -1
};

// Where a pixel's colour comes from. Its bits in the bitmap are its code, and each code reads one slot.
typedef enum {
    SLOT_BACKGROUND,
    SLOT_SCREEN_HIGH,
    SLOT_SCREEN_LOW,
    SLOT_COLOUR_RAM,
    SLOT_COUNT
} ColourSlot;

typedef struct {
    const char *name;
    bool mcm;        // the bit in $D016
    int pixel_width; // in hires pixels, and in bits
    int code_count;
    int first_own_code;          // from here on, each cell chooses the colours for itself
    uint8_t code_of[SLOT_COUNT]; // a slot that the mode lacks has one of the codes past its last
    bool has_background, has_colour_ram;
} BitmapMode;

typedef enum {
    C64_MULTICOLOUR,
    C64_HIRES,
    C64_MODE_COUNT
} BitmapModeName;

extern const BitmapMode c64_modes[C64_MODE_COUNT];

static inline const BitmapMode *c64_mode_with(bool mcm)
{
    return &c64_modes[mcm ? C64_MULTICOLOUR : C64_HIRES];
}

// What the VIC-II is given to show. Cells run left to right and then down.
typedef struct {
    int columns, rows;
    const BitmapMode *mode;
    uint8_t *bitmap; // eight bytes a cell
    uint8_t *screen;
    uint8_t *colour; // the VIC-II sees only the low nibble of these three
    uint8_t background, border;
} C64Bitmap;

// Where the parts lie in a file or a buffer. Any of them may be C64_ABSENT.
typedef struct {
    int bitmap, screen, colour, background, border;
    int size;
    bool by_columns;    // the bitmap column by column, and the colours in pairs
    bool pairs_colours; // only the second of those
} C64Layout;

// Whether a byte holds the colours of two cells, high nibble first.
static inline bool c64_layout_has_pairs(const C64Layout *layout)
{
    return layout->by_columns || layout->pairs_colours;
}

typedef enum {
    C64_KOALA,
    C64_OPTIMISED_BITMAP,
    C64_ART_STUDIO,
    C64_ADVANCED_ART_STUDIO,
    C64_DOODLE,
    C64_PLAIN_HIRES,
    C64_KOALA_X
} C64Format;

C64Bitmap *c64_bitmap_new(int columns, int rows, const BitmapMode *mode, GError **error);
void c64_bitmap_free(C64Bitmap *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(C64Bitmap, c64_bitmap_free)

// Colodore.
extern const Colour c64_usual_palette[C64_COLOURS];

// An indexed picture in the VIC-II's colours. The caller draws the indices, and then applies the palette.
Image *c64_picture_new(int64_t width, int64_t height, const Colour palette[C64_COLOURS], GError **error);

// As art: one pixel for each hires pixel, with the VIC-II's colours for indices.
Image *c64_bitmap_picture(const C64Bitmap *bitmap, const Colour palette[C64_COLOURS], GError **error);

// Bitmap, screen, colour RAM and background, as far as the mode has them, with no gaps.
C64Layout c64_layout_in_order(int cells, const BitmapMode *mode, bool by_columns);

// The same layout after `distance` bytes of something else.
C64Layout c64_layout_moved(C64Layout layout, int distance);

// Whether every part lies inside the layout's size.
bool c64_layout_is_sound(const C64Layout *layout, int cells);

void c64_bitmap_gather(C64Bitmap *picture, const C64Layout *layout, const uint8_t *bytes);
GBytes *c64_bitmap_scatter(const C64Bitmap *picture, const C64Layout *layout);

// The bytes after the two that say where they load.
GBytes *c64_with_load_address(int address, GBytes *bytes);

// Every format but KoalaX needs one whole screen.
GBytes *c64_file_write(const C64Bitmap *picture, C64Format format);

typedef struct {
    const char *format_name;
    C64Layout layout;  // within `body`
    GBytes *body;      // the file without its load address or padding
    int address_bytes; // 0 if the file had none
    C64Bitmap *picture;
    bool lacked_background;
    bool may_be_cut; // it has the size of a file without a load address, yet begins like one
} C64File;

// Knows the format by the extension, or failing that by the size.
C64File *c64_file_read(GBytes *file, const char *extension, GError **error);
// The same for bytes that are known to be c64_layout_in_order's, by cells.
C64File *c64_file_in_order(GBytes *bytes, int columns, int rows, const BitmapMode *mode, GError **error);
void c64_file_free(C64File *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(C64File, c64_file_free)
