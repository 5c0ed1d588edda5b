#include "formats/bytes.h"
#include "formats/pictures.h"

#include <gif_lib.h>

static int on_read(GifFileType *gif, GifByteType *out, int count)
{
    return byte_source_take(gif->UserData, out, (size_t)count) ? count : 0;
}

static bool damaged(int code, GError **error)
{
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        return fail_memory(error, "for the GIF");
    const char *cause = code == D_GIF_ERR_READ_FAILED ? NULL : GifErrorString(code);
    return fail(error, "the GIF is damaged: %s", cause ? cause : "it is cut short");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control, GError **error)
{
    int code;
    GifByteType *block;
    if (DGifGetExtension(gif, &code, &block) != GIF_OK)
        return damaged(gif->Error, error);
    if (code == GRAPHICS_EXT_FUNC_CODE && block)
        DGifExtensionToGCB(block[0], block + 1, control);
    while (block)
        if (DGifGetExtensionNext(gif, &block) != GIF_OK)
            return damaged(gif->Error, error);
    return true;
}

static bool read_lines(GifFileType *gif, Image *image, GError **error)
{
    static const int passes[][2] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; // first line and step
    const GifImageDesc *frame = &gif->Image;
    for (int pass = frame->Interlace; pass <= 4 * frame->Interlace; pass++) {
        for (int y = passes[pass][0]; y < frame->Height; y += passes[pass][1]) {
            int first = (frame->Top + y) * image->width + frame->Left;
            if (DGifGetLine(gif, image->indices + first, frame->Width) != GIF_OK)
                return damaged(gif->Error, error);
        }
    }
    return true;
}

static Image *read_frame(GifFileType *gif, int transparent, GError **error)
{
    if (DGifGetImageDesc(gif) != GIF_OK) {
        damaged(gif->Error, error);
        return NULL;
    }
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *colours = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!colours || frame->Width < 1 || frame->Height < 1)
        return fail_null(error, "the GIF is damaged: it has no %s", colours ? "pixels" : "palette");
    g_autoptr(Image) image = image_new(MAX(gif->SWidth, frame->Left + frame->Width),
                                       MAX(gif->SHeight, frame->Top + frame->Height), true, error);
    if (!image)
        return NULL;
    image->palette_size = colours->ColorCount;
    for (int at = 0; at < colours->ColorCount; at++) {
        Colour colour =
            colour_from_rgb(colours->Colors[at].Red, colours->Colors[at].Green, colours->Colors[at].Blue);
        image->palette[at] = at == transparent ? colour_rgb(colour) : colour;
    }
    // A frame may be smaller than the picture.
    memset(image->indices, transparent >= 0 ? transparent : gif->SBackGroundColor,
           (size_t)image->width * (size_t)image->height);
    return read_lines(gif, image, error) && image_apply_palette(image, error) ? g_steal_pointer(&image)
                                                                              : NULL;
}

// The part of the screen that the frame in hand covers.
static Rect frame_area(const GifFileType *gif, const Image *screen)
{
    int x = MIN(gif->Image.Left, screen->width);
    int y = MIN(gif->Image.Top, screen->height);
    return (Rect){x, y, MIN(gif->Image.Width, screen->width - x), MIN(gif->Image.Height, screen->height - y)};
}

// A later frame is painted over the screen, but for its transparent pixels.
static Image *paint_over(const Image *screen, const Image *frame, Rect area, GError **error)
{
    Image *shown = image_copy(screen, error);
    for (int y = area.y; shown && y < area.y + area.height; y++) {
        for (int x = area.x, start = x; x <= area.x + area.width; x++) {
            if (x < area.x + area.width && frame->pixels[y * frame->width + x] & OPAQUE)
                continue;
            if (x > start)
                image_paste(shown, start, y, frame, (Rect){start, y, x - start, 1}, false);
            start = x + 1;
        }
    }
    return shown;
}

// What is left for the next frame to be painted over (GIF89a, section 23). As in browsers, the background is
// clear.
static Image *dispose(const Image *shown, const Image *before, Rect area, int method, GError **error)
{
    if (method != DISPOSE_BACKGROUND && method != DISPOSE_PREVIOUS)
        return image_copy(shown, error);
    if (method == DISPOSE_PREVIOUS && before)
        return image_copy(before, error);
    g_autoptr(Image) clear = image_new_ground(shown, shown->width, shown->height, 0, error);
    Image *left = clear ? image_copy(clear, error) : NULL;
    if (left) {
        image_paste(left, 0, 0, shown, image_area(shown), false);
        image_paste(left, area.x, area.y, clear, area, false);
    }
    return left;
}

static bool read_records(GifFileType *gif, Film *film, GError **error)
{
    const GraphicsControlBlock plain = {.TransparentColor = NO_TRANSPARENT_COLOR};
    GraphicsControlBlock control = plain;
    g_autoptr(Image) screen = NULL;
    for (GifRecordType type; DGifGetRecordType(gif, &type) == GIF_OK;) {
        if (type == TERMINATE_RECORD_TYPE)
            return screen || fail(error, "the GIF holds no picture");
        if (type != IMAGE_DESC_RECORD_TYPE) {
            if (!read_extension(gif, &control, error))
                return false;
            continue;
        }
        g_autoptr(Image) frame = read_frame(gif, control.TransparentColor, error);
        if (!frame)
            return false;
        Rect area = frame_area(gif, screen ? screen : frame);
        Image *shown = screen ? paint_over(screen, frame, area, error) : g_steal_pointer(&frame);
        g_autoptr(Image) before = g_steal_pointer(&screen);
        if (!film_add(film, shown, error) ||
            !(screen = dispose(shown, before, area, control.DisposalMode, error)))
            return false;
        *film_duration(film, film->frames->len - 1) = 10 * control.DelayTime;
        control = plain;
    }
    return screen || damaged(gif->Error, error); // some programs leave out the end mark
}

Film *gif_file_read(GBytes *file, GError **error)
{
    ByteSource source = {file, 0};
    int code = 0;
    g_autoptr(Film) film = film_new();
    GifFileType *gif = DGifOpen(&source, on_read, &code);
    bool decoded = gif ? read_records(gif, film, error) : damaged(code, error);
    if (gif)
        DGifCloseFile(gif, &code);
    return decoded ? g_steal_pointer(&film) : NULL;
}
