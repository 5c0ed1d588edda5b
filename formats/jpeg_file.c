#include "formats/bytes.h"
#include "formats/pictures.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum {
    MOST_SCANS = 200, // of a progressive file, which usually has ten. Each is a pass over the whole picture
    ORIENTATION_TAG = 0x112
};

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    GError **error;
    Image *image;
} JpegReader;

static void on_error(j_common_ptr jpeg)
{
    JpegReader *reader = (JpegReader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        (void)fail_memory(reader->error, "for the JPEG");
    else
        (void)fail(reader->error, "the JPEG cannot be read: %s", message);
    longjmp(reader->escape, 1);
}

// After most warnings libjpeg would make up the pixels that it lacks.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    JpegReader *reader = (JpegReader *)jpeg;
    if (reader->jpeg.input_scan_number <= MOST_SCANS)
        return;
    (void)fail(reader->error, "the JPEG has more than the limit of %d scans", MOST_SCANS);
    longjmp(reader->escape, 1);
}

// Cameras store a photograph as the sensor lay, and say in an Exif tag how to turn it: from 1 to 8. The
// segment is a small TIFF file, whose first directory has entries of 12 bytes.
static int find_orientation(const struct jpeg_marker_struct *marker)
{
    while (marker && (marker->data_length < 14 || memcmp(marker->data, "Exif\0", 6) != 0))
        marker = marker->next;
    if (!marker)
        return 1;
    const uint8_t *tiff = marker->data + 6;
    uint64_t size = marker->data_length - 6;
    uint32_t (*number)(const uint8_t *, int) = *tiff == 'I' ? read_le : read_be;
    uint64_t directory = number(tiff + 4, 4);
    for (uint64_t at = 0; directory + 14 + 12 * at <= size && at < number(tiff + directory, 2); at++) {
        const uint8_t *entry = tiff + directory + 2 + 12 * at;
        if (number(entry, 2) == ORIENTATION_TAG && number(entry + 8, 2) - 1 < 8)
            return (int)number(entry + 8, 2);
    }
    return 1;
}

static bool decode(JpegReader *reader, GBytes *file)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, g_bytes_get_data(file, NULL), (unsigned long)g_bytes_get_size(file));
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components == 4)
        return fail(reader->error, "the JPEG is in CMYK; save it in RGB");
    int orientation = find_orientation(jpeg->marker_list);
    bool is_turned = orientation > 4;
    int width = (int)jpeg->image_width;
    int height = (int)jpeg->image_height;
    Image *image = reader->image =
        image_new(is_turned ? height : width, is_turned ? width : height, false, reader->error);
    if (!image)
        return false;
    jpeg->out_color_space = JCS_RGB;
    jpeg->dct_method = JDCT_ISLOW; // the one that gives the same pixels on every machine
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 3 * jpeg->output_width, 1);
    bool flips_x = 1 << orientation & (1 << 2 | 1 << 3 | 1 << 7 | 1 << 8);
    bool flips_y = 1 << orientation & (1 << 3 | 1 << 4 | 1 << 6 | 1 << 7);
    for (int line = 0; line < height; line++) {
        jpeg_read_scanlines(jpeg, row, 1);
        int y = flips_y ? height - 1 - line : line;
        for (int along = 0; along < width; along++) {
            int x = flips_x ? width - 1 - along : along;
            image->pixels[is_turned ? x * height + y : y * width + x] = OPAQUE | read_be(*row + 3 * along, 3);
        }
    }
    return true;
}

static bool decode_guarded(JpegReader *reader, GBytes *file)
{
    if (setjmp(reader->escape))
        return false;
    return decode(reader, file);
}

Image *jpeg_file_read(GBytes *file, GError **error)
{
    JpegReader reader = {.progress.progress_monitor = on_progress, .error = error};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    if (!decode_guarded(&reader, file))
        g_clear_pointer(&reader.image, image_free);
    jpeg_destroy_decompress(&reader.jpeg);
    return reader.image;
}
