// Truevision's TGA: indexed, true colour or grey, plain or in runs.
#include "formats/bytes.h"
#include "formats/pictures.h"

enum {
    HEADER_BYTES = 18,
    // Image types
    INDEXED = 1,
    TRUE_COLOUR = 2,
    GREY = 3,
    IN_RUNS = 8,
    // The descriptor
    ALPHA_BITS = 15,
    FROM_RIGHT = 0x10,
    FROM_TOP = 0x20,
    INTERLEAVED = 0xc0
};

typedef struct {
    int kind, depth, descriptor;
    bool is_in_runs;
    int first_entry, entries, entry_depth;
    int width, height;
    size_t palette_at, pixels_at;
} TgaHeader;

static bool is_colour_depth(int depth)
{
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

// The format has no signature, so every field has to make sense.
static bool read_header(GBytes *file, TgaHeader *header)
{
    const uint8_t *bytes = g_bytes_get_region(file, 1, 0, HEADER_BYTES);
    if (!bytes || bytes[1] > 1)
        return false;
    *header = (TgaHeader){bytes[2] & ~IN_RUNS,
                          bytes[16],
                          bytes[17],
                          bytes[2] & IN_RUNS,
                          (int)read_le(bytes + 3, 2),
                          bytes[1] ? (int)read_le(bytes + 5, 2) : 0,
                          bytes[7],
                          (int)read_le(bytes + 12, 2),
                          (int)read_le(bytes + 14, 2),
                          (size_t)HEADER_BYTES + bytes[0]};
    header->pixels_at = header->palette_at + (size_t)(header->entries * ((header->entry_depth + 7) / 8));
    bool has_depth = header->kind == INDEXED ? header->depth == 8 && header->entries
                     : header->kind == TRUE_COLOUR
                         ? is_colour_depth(header->depth)
                         : header->kind == GREY && (header->depth == 8 || header->depth == 16);
    return has_depth && header->width && header->height && !(header->descriptor & INTERLEAVED) &&
           (!header->entries || is_colour_depth(header->entry_depth)) &&
           header->pixels_at <= g_bytes_get_size(file);
}

bool is_tga_file(GBytes *file)
{
    TgaHeader header;
    return read_header(file, &header);
}

static Colour colour_of(const TgaHeader *header, const uint8_t *bytes, int depth)
{
    uint32_t value = read_le(bytes, (depth + 7) / 8);
    if (header->kind == GREY)
        return (value & 255) * 0x010101 | (depth == 16 ? value >> 8 << 24 : OPAQUE);
    if (depth > 16)
        return depth == 32 ? value : value | OPAQUE;
    Colour colour = (value << 9 & 0xf80000) | (value << 6 & 0xf800) | (value << 3 & 0xf8);
    bool is_clear = depth == 16 && header->descriptor & ALPHA_BITS && !(value >> 15);
    return colour | (colour >> 5 & 0x070707) | (is_clear ? 0 : OPAQUE);
}

// Many programs write an alpha of 0 throughout and mean nothing by it.
static void ignore_unused_alpha(Colour *colours, int count)
{
    Colour any = 0;
    for (int at = 0; at < count; at++)
        any |= colours[at];
    for (int at = 0; !(any & OPAQUE) && at < count; at++)
        colours[at] |= OPAQUE;
}

static bool read_pixels(const TgaHeader *header, ByteSource *source, Image *image)
{
    uint8_t pixel[4];
    uint8_t packet = 0;
    for (int at = 0, left = 0; at < image->width * image->height; at++, left--) {
        bool starts = header->is_in_runs && left == 0;
        if (starts && !byte_source_take(source, &packet, 1))
            return false;
        left = starts ? (packet & 127) + 1 : left;
        if ((starts || packet < 128) && !byte_source_take(source, pixel, (size_t)(header->depth + 7) / 8))
            return false;
        int x = header->descriptor & FROM_RIGHT ? image->width - 1 - at % image->width : at % image->width;
        int y = header->descriptor & FROM_TOP ? at / image->width : image->height - 1 - at / image->width;
        if (image->indices)
            image->indices[y * image->width + x] = pixel[0];
        else
            image->pixels[y * image->width + x] = colour_of(header, pixel, header->depth);
    }
    return true;
}

Image *tga_file_read(GBytes *file, GError **error)
{
    TgaHeader header;
    if (!read_header(file, &header))
        return fail_null(error, "the TGA is damaged: its header makes no sense");
    g_autoptr(Image) image = image_new(header.width, header.height, header.kind == INDEXED, error);
    if (!image)
        return NULL;
    if (!read_pixels(&header, &(ByteSource){file, header.pixels_at}, image))
        return fail_null(error, "the TGA is damaged: it is cut short");
    if (!image->indices) {
        ignore_unused_alpha(image->pixels, image->width * image->height);
        return g_steal_pointer(&image);
    }
    const uint8_t *entries = (const uint8_t *)g_bytes_get_data(file, NULL) + header.palette_at;
    image->palette_size = MIN(header.first_entry + header.entries, MAX_PALETTE);
    for (int index = header.first_entry; index < image->palette_size;
         index++, entries += (header.entry_depth + 7) / 8)
        image->palette[index] = colour_of(&header, entries, header.entry_depth);
    ignore_unused_alpha(image->palette, image->palette_size);
    return image_apply_palette(image, error) ? g_steal_pointer(&image) : NULL;
}
