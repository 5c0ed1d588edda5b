// Writing GIFs. A still picture is a film of one frame.
#include "formats/pictures.h"

#include <gif_lib.h>
#include <string.h>

enum {
    FRAME_DELAY = 2, // hundredths of a second
    MAX_FILM_BYTES = 1 << 30
};

struct GifFilm {
    GByteArray *file;
    GifFileType *gif;
    int width, height;
    uint8_t *held; // a picture is written only when it is known how long it stays
    int held_frames, written_frames;
    bool failed, lacks_indices;
};

static int on_write(GifFileType *gif, const GifByteType *bytes, int count)
{
    GByteArray *file = gif->UserData;
    if (file->len > MAX_FILM_BYTES)
        return 0;
    g_byte_array_append(file, bytes, (guint)count);
    return count;
}

GifFilm *gif_film_new(void)
{
    GifFilm *film = g_new0(GifFilm, 1);
    film->file = g_byte_array_new();
    film->gif = EGifOpen(film->file, on_write, NULL);
    film->failed = !film->gif;
    return film;
}

static bool put_header(GifFilm *film, const Image *frame)
{
    GifColorType entries[MAX_PALETTE] = {0};
    for (int at = 0; at < frame->palette_size; at++) {
        Colour colour = frame->palette[at];
        entries[at] =
            (GifColorType){(GifByteType)(colour >> 16), (GifByteType)(colour >> 8), (GifByteType)colour};
    }
    int depth = GifBitSize(frame->palette_size);
    ColorMapObject colours = {.ColorCount = 1 << depth, .BitsPerPixel = depth, .Colors = entries};
    film->width = frame->width;
    film->height = frame->height;
    film->held = g_try_malloc_n((size_t)frame->width, (size_t)frame->height);
    EGifSetGifVersion(film->gif, true);
    return film->held && EGifPutScreenDesc(film->gif, frame->width, frame->height, 8, 0, &colours) == GIF_OK;
}

static bool put_timing(GifFilm *film)
{
    static const uint8_t loop_forever[] = {1, 0, 0};
    GifFileType *gif = film->gif;
    if (film->written_frames == 0 &&
        !(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
          EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") &&
          EGifPutExtensionBlock(gif, sizeof loop_forever, loop_forever) && EGifPutExtensionTrailer(gif)))
        return false;
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false, FRAME_DELAY * film->held_frames,
                                    NO_TRANSPARENT_COLOR};
    GifByteType block[4];
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, block), block) ==
           GIF_OK;
}

static void put_held(GifFilm *film, bool is_film)
{
    film->failed = (is_film && !put_timing(film)) ||
                   EGifPutImageDesc(film->gif, 0, 0, film->width, film->height, false, NULL) != GIF_OK ||
                   EGifPutLine(film->gif, film->held, film->width * film->height) != GIF_OK;
    film->written_frames += film->held_frames;
    film->held_frames = 0;
}

void gif_film_add(GifFilm *film, const Image *frame)
{
    size_t size = (size_t)frame->width * (size_t)frame->height;
    if (!frame->indices)
        film->failed = film->lacks_indices = true;
    if (!film->failed && !film->held)
        film->failed = !put_header(film, frame);
    if (film->failed)
        return;
    if (film->held_frames &&
        (memcmp(film->held, frame->indices, size) != 0 || film->held_frames == UINT16_MAX / FRAME_DELAY))
        put_held(film, true);
    memcpy(film->held, frame->indices, size);
    film->held_frames++;
}

GBytes *gif_film_finish(GifFilm *film, GError **error)
{
    if (!film->failed && film->held_frames)
        put_held(film, film->written_frames > 0);
    bool written = EGifCloseFile(film->gif, NULL) == GIF_OK && !film->failed;
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(film->file);
    const char *cause = film->lacks_indices ? "a GIF cannot hold more than 256 colours; write a .png"
                                            : "the GIF would be larger than 1 GiB, or memory ran out";
    g_free(film->held);
    g_free(film);
    return written ? g_steal_pointer(&file) : fail_null(error, "%s", cause);
}

GBytes *gif_file_write(const Image *image, GError **error)
{
    GifFilm *film = gif_film_new();
    gif_film_add(film, image);
    return gif_film_finish(film, error);
}
