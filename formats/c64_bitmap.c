#include "formats/c64_bitmap.h"

#include "formats/bytes.h"
#include "lib/text.h"

enum {
    ADDRESS_BYTES = 2,
    KOALA_X_HEADER = 4,
    MOST_PADDING = 256 // a copy from disk may run on to the end of a block
};

// Christian Bauer's VIC-II article (vic-ii.txt, 1996), sections 3.7.3.4 and 3.7.3.3.
const BitmapMode c64_modes[C64_MODE_COUNT] = {
    [C64_MULTICOLOUR] = {"multicolour", .mcm = true, .pixel_width = 2, .code_count = 4, .first_own_code = 1,
                         .code_of = {0, 1, 2, 3}, .has_background = true, .has_colour_ram = true},
    [C64_HIRES] = {"hires", .pixel_width = 1, .code_count = 2, .code_of = {2, 1, 0, 3}},
};

typedef struct {
    const char *name;
    const char *extensions;
    int address;
    C64Layout layout;
    int shortest; // some programs leave out the last bytes
} C64FileFormat;

#define NONE C64_ABSENT

static const C64FileFormat formats[] = {
    [C64_KOALA] = {"Koala", "kla koa", 0x6000, {0, 8000, 9000, 10000, NONE, 10001, false}, 10000},
    [C64_OPTIMISED_BITMAP] =
        {"SPOT's optimised bitmap", "obm", 0x6000, {0, 8000, 9000, 9500, NONE, 9501, true}, 9501},
    [C64_ART_STUDIO] = {"Art Studio", "art aas hpi", 0x2000, {0, 8000, NONE, NONE, 9000, 9007, false}, 9000},
    [C64_ADVANCED_ART_STUDIO] =
        {"Advanced Art Studio", "art ocp mpic", 0x2000, {0, 8000, 9016, 9001, 9000, 10016, false}, 10016},
    [C64_DOODLE] = {"Doodle", "dd ddl", 0x5c00, {1024, 0, NONE, NONE, NONE, 9216, false}, 9024},
    [C64_PLAIN_HIRES] = {"plain hires", "hbm hir", 0x2000, {0, 8000, NONE, NONE, 9000, 9001, false}, 9001},
};

C64Bitmap *c64_bitmap_new(int columns, int rows, const BitmapMode *mode, GError **error)
{
    if (columns < 1 || rows < 1 || (int64_t)columns * rows > C64_MAX_CELLS)
        return fail_null(error, "the picture has %dx%d cells; it needs from 1 to %d", columns, rows,
                         C64_MAX_CELLS);
    size_t cells = (size_t)columns * (size_t)rows;
    uint8_t *bytes = g_try_malloc0_n(cells, 10);
    if (!bytes)
        return fail_memory(error, "for %zu cells", cells);
    C64Bitmap *picture = g_new(C64Bitmap, 1);
    *picture = (C64Bitmap){columns, rows, mode, bytes, bytes + 8 * cells, bytes + 9 * cells, 0, 0};
    return picture;
}

void c64_bitmap_free(C64Bitmap *picture)
{
    g_free(picture->bitmap);
    g_free(picture);
}

const Colour c64_usual_palette[C64_COLOURS] = {
    0xff000000, 0xffffffff, 0xff813338, 0xff75cec8, 0xff8e3c97, 0xff56ac4d, 0xff2e2c9b, 0xffedf171,
    0xff8e5029, 0xff553800, 0xffc46c71, 0xff4a4a4a, 0xff7b7b7b, 0xffa9ff9f, 0xff706deb, 0xffb2b2b2};

Image *c64_picture_new(int64_t width, int64_t height, const Colour palette[C64_COLOURS], GError **error)
{
    Image *picture = image_new(width, height, true, error);
    if (picture) {
        picture->palette_size = C64_COLOURS;
        memcpy(picture->palette, palette, C64_COLOURS * sizeof *palette);
    }
    return picture;
}

Image *c64_bitmap_picture(const C64Bitmap *bitmap, const Colour palette[C64_COLOURS], GError **error)
{
    Image *picture = c64_picture_new(8 * bitmap->columns, 8 * bitmap->rows, palette, error);
    if (!picture)
        return NULL;
    const BitmapMode *mode = bitmap->mode;
    for (int cell = 0; cell < bitmap->columns * bitmap->rows; cell++) {
        const int slots[] = {bitmap->background, bitmap->screen[cell] >> 4, bitmap->screen[cell],
                             bitmap->colour[cell]};
        uint8_t colours[SLOT_COUNT];
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            colours[mode->code_of[slot]] = slots[slot] & 15;
        uint8_t *corner =
            picture->indices + cell / bitmap->columns * 8 * picture->width + cell % bitmap->columns * 8;
        for (int at = 0; at < 64; at++) {
            int shift = (7 - at % 8) / mode->pixel_width * mode->pixel_width;
            corner[at / 8 * picture->width + at % 8] =
                colours[bitmap->bitmap[8 * cell + at / 8] >> shift & (mode->code_count - 1)];
        }
    }
    image_apply_palette(picture, NULL);
    return picture;
}

static int colour_bytes(int cells, bool in_pairs)
{
    return in_pairs ? (cells + 1) / 2 : cells;
}

C64Layout c64_layout_in_order(int cells, const BitmapMode *mode, bool by_columns)
{
    C64Layout layout = {0, 8 * cells, NONE, NONE, NONE, 9 * cells, by_columns};
    if (mode->has_colour_ram) {
        layout.colour = layout.size;
        layout.size += colour_bytes(cells, by_columns);
    }
    if (mode->has_background)
        layout.background = layout.size++;
    return layout;
}

C64Layout c64_layout_moved(C64Layout layout, int distance)
{
    int *places[] = {&layout.bitmap,     &layout.screen, &layout.colour,
                     &layout.background, &layout.border, &layout.size};
    for (size_t at = 0; at < G_N_ELEMENTS(places); at++)
        *places[at] += *places[at] == NONE ? 0 : distance;
    return layout;
}

bool c64_layout_is_sound(const C64Layout *layout, int cells)
{
    const int parts[][2] = {{layout->bitmap, 8 * cells},
                            {layout->screen, cells},
                            {layout->background, 1},
                            {layout->colour, colour_bytes(cells, c64_layout_has_pairs(layout))},
                            {layout->border, 1}};
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
        if (parts[part][0] < NONE ||
            (parts[part][0] != NONE && parts[part][0] > layout->size - parts[part][1]))
            return false;
    return true;
}

static size_t stored_bitmap_of(const C64Bitmap *picture, const C64Layout *layout, int cell)
{
    int stored_cell =
        layout->by_columns ? cell % picture->columns * picture->rows + cell / picture->columns : cell;
    return (size_t)layout->bitmap + 8 * (size_t)stored_cell;
}

void c64_bitmap_gather(C64Bitmap *picture, const C64Layout *layout, const uint8_t *bytes)
{
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        if (layout->bitmap != NONE)
            memcpy(picture->bitmap + 8 * (size_t)cell, bytes + stored_bitmap_of(picture, layout, cell), 8);
        if (layout->screen != NONE)
            picture->screen[cell] = bytes[layout->screen + cell];
        if (layout->colour != NONE && c64_layout_has_pairs(layout))
            picture->colour[cell] = bytes[layout->colour + cell / 2] >> (cell % 2 ? 0 : 4) & 15;
        else if (layout->colour != NONE)
            picture->colour[cell] = bytes[layout->colour + cell];
    }
    if (layout->background != NONE)
        picture->background = bytes[layout->background];
    if (layout->border != NONE)
        picture->border = bytes[layout->border];
}

static void scatter(const C64Bitmap *picture, const C64Layout *layout, uint8_t *bytes)
{
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        if (layout->bitmap != NONE)
            memcpy(bytes + stored_bitmap_of(picture, layout, cell), picture->bitmap + 8 * (size_t)cell, 8);
        if (layout->screen != NONE)
            bytes[layout->screen + cell] = picture->screen[cell];
        if (layout->colour != NONE && c64_layout_has_pairs(layout))
            bytes[layout->colour + cell / 2] |= (uint8_t)((picture->colour[cell] & 15) << (cell % 2 ? 0 : 4));
        else if (layout->colour != NONE)
            bytes[layout->colour + cell] = picture->colour[cell];
    }
    if (layout->background != NONE)
        bytes[layout->background] = picture->background;
    if (layout->border != NONE)
        bytes[layout->border] = picture->border;
}

static GBytes *scatter_after(const C64Bitmap *picture, const C64Layout *layout, int header_size,
                             uint32_t header)
{
    size_t size = (size_t)header_size + (size_t)layout->size;
    uint8_t *bytes = g_malloc0(size);
    write_le(bytes, header_size, header);
    scatter(picture, layout, bytes + header_size);
    return g_bytes_new_take(bytes, size);
}

GBytes *c64_bitmap_scatter(const C64Bitmap *picture, const C64Layout *layout)
{
    return scatter_after(picture, layout, 0, 0);
}

GBytes *c64_with_load_address(int address, GBytes *bytes)
{
    GByteArray *file = g_byte_array_set_size(g_byte_array_new(), ADDRESS_BYTES);
    write_le(file->data, ADDRESS_BYTES, (uint32_t)address);
    append_bytes(file, bytes);
    return g_byte_array_free_to_bytes(file);
}

GBytes *c64_file_write(const C64Bitmap *picture, C64Format format)
{
    if (format != C64_KOALA_X)
        return scatter_after(picture, &formats[format].layout, ADDRESS_BYTES,
                             (uint32_t)formats[format].address);
    C64Layout layout =
        c64_layout_in_order(picture->columns * picture->rows, &c64_modes[C64_MULTICOLOUR], false);
    return scatter_after(picture, &layout, KOALA_X_HEADER,
                         8 * (uint32_t)picture->columns | 8 * (uint32_t)picture->rows << 16);
}

void c64_file_free(C64File *file)
{
    g_clear_pointer(&file->body, g_bytes_unref);
    g_clear_pointer(&file->picture, c64_bitmap_free);
    g_free(file);
}

static C64File *file_new(const C64FileFormat *format, int columns, int rows, GBytes *bytes, size_t header,
                         GError **error)
{
    g_autoptr(C64File) file = g_new(C64File, 1);
    *file = (C64File){format->name, format->layout,
                      .picture =
                          c64_bitmap_new(columns, rows, c64_mode_with(format->layout.colour != NONE), error)};
    if (!file->picture)
        return NULL;
    size_t size = (size_t)format->layout.size;
    size_t present = MIN(g_bytes_get_size(bytes) - header, size);
    uint8_t *body = memcpy(g_malloc0(size), g_bytes_get_region(bytes, 1, header, present), present);
    file->body = g_bytes_new_take(body, size);
    file->address_bytes = (int)header;
    file->may_be_cut =
        header == 0 && format->address && read_le(body, ADDRESS_BYTES) == (uint32_t)format->address;
    file->lacked_background = format->layout.background >= (int)present;
    c64_bitmap_gather(file->picture, &file->layout, body);
    return g_steal_pointer(&file);
}

// SPOT writes the width in hires pixels but documents it in double ones, so the file's size decides.
static int koala_x_columns(GBytes *file)
{
    const uint8_t *header = g_bytes_get_region(file, 1, 0, KOALA_X_HEADER);
    for (uint32_t cell_width = 8; header && cell_width >= 4; cell_width /= 2) {
        size_t cells = (size_t)(read_le(header, 2) / cell_width) * (read_le(header + 2, 2) / 8);
        if (cells && g_bytes_get_size(file) == KOALA_X_HEADER + 10 * cells + 1)
            return (int)(read_le(header, 2) / cell_width);
    }
    return 0;
}

static C64File *read_koala_x(GBytes *file, GError **error)
{
    int columns = koala_x_columns(file);
    if (!columns)
        return fail_null(error, "the KoalaX file is damaged: its %zu bytes do not fit the size in its header",
                         g_bytes_get_size(file));
    int cells = (int)(g_bytes_get_size(file) / 10);
    C64Layout koala = c64_layout_in_order(cells, &c64_modes[C64_MULTICOLOUR], false);
    C64FileFormat format = {"KoalaX", .layout = c64_layout_moved(koala, KOALA_X_HEADER)};
    return file_new(&format, columns, cells / columns, file, 0, error);
}

// How many bytes come before the picture, or -1 if the file cannot be of this format.
static int header_size_in(const C64FileFormat *format, GBytes *file, bool may_be_padded)
{
    size_t size = g_bytes_get_size(file);
    size_t whole = (size_t)format->layout.size;
    if (size == whole || size == (size_t)format->shortest)
        return format == &formats[C64_KOALA] && size != whole ? -1 : 0; // 10,000 bytes may just be cut short
    bool fits = size == whole + ADDRESS_BYTES || size == (size_t)format->shortest + ADDRESS_BYTES;
    bool loosely =
        size > (size_t)format->shortest + ADDRESS_BYTES && size <= whole + ADDRESS_BYTES + MOST_PADDING;
    return fits || (may_be_padded && loosely) ? ADDRESS_BYTES : -1;
}

C64File *c64_file_in_order(GBytes *bytes, int columns, int rows, const BitmapMode *mode, GError **error)
{
    C64FileFormat format = {"packed C64", .layout = c64_layout_in_order(columns * rows, mode, false)};
    return file_new(&format, columns, rows, bytes, 0, error);
}

C64File *c64_file_read(GBytes *file, const char *extension, GError **error)
{
    const C64FileFormat *named = NULL;
    for (const C64FileFormat *format = formats; format < formats + G_N_ELEMENTS(formats); format++)
        if (!named && word_position(extension, format->extensions, " ") >= 0)
            named = format;
    if (g_str_equal(extension, "klx") || (!named && koala_x_columns(file)))
        return read_koala_x(file, error);

    for (const C64FileFormat *format = formats; format < formats + G_N_ELEMENTS(formats); format++) {
        if (named && word_position(extension, format->extensions, " ") < 0)
            continue;
        int header = header_size_in(format, file, named != NULL);
        if (header >= 0)
            return file_new(format, C64_SCREEN_COLUMNS, C64_SCREEN_ROWS, file, (size_t)header, error);
    }
    if (named)
        return fail_null(error, "the file has %zu bytes, but %s has %d", g_bytes_get_size(file), named->name,
                         named->layout.size + ADDRESS_BYTES);
    return fail_null(error,
                     "the file is no picture that is read, and its %zu bytes fit no C64 format (Koala, "
                     "KoalaX, Art Studio, Advanced Art Studio, Doodle, plain hires, .obm)",
                     g_bytes_get_size(file));
}
