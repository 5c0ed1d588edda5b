#include "tools/c64/read/frames.h"

#include "formats/import.h"

// The files' frames end to end. A C64 file has a place in the film, but is read when it is wanted.
typedef struct {
    Film *film;
    GPtrArray *paths;   // for each frame
    GPtrArray *natives; // for each, the GBytes of its C64 file, or NULL
} FrameFiles;

static void frame_files_clear(FrameFiles *files)
{
    film_free(files->film);
    g_ptr_array_unref(files->paths);
    g_ptr_array_unref(files->natives);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FrameFiles, frame_files_clear)

static bool add_file(const Host *host, char *path, const Import *import, FrameFiles *files, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return false;
    bool is_art = picture_is_art(path, file);
    Film *more =
        is_art ? import_film(host, path, file, import, error) : film_of(image_new(1, 1, false, error));
    if (!more || !film_join(files->film, more, error))
        return false;
    while (files->paths->len < files->film->frames->len) {
        g_ptr_array_add(files->paths, path);
        g_ptr_array_add(files->natives, is_art ? NULL : g_bytes_ref(file));
    }
    return true;
}

bool frame_blame(const Artwork *artwork, guint frame, GError **error)
{
    g_prefix_error(error, "frame %u: ", frame);
    return frame < artwork->frame_pictures->len &&
           blame(error, ((const Picture *)artwork->frame_pictures->pdata[frame])->path);
}

// What is guessed about the first frame is said, and holds for the rest. A screenshot with a plain edge can
// be cut at either of two lines, so if one frame needs the lower, they are all cut again.
static bool frame_all(const Host *host, const Settings *settings, const FrameFiles *files,
                      const GArray *chosen, Artwork *artwork, GError **error)
{
    Reading reading = settings->reading;
    Import import = settings_import(settings);
    GPtrArray *frames = artwork->frame_pictures;
    while (frames->len < chosen->len) {
        guint number = (guint)g_array_index(chosen, int, frames->len);
        const char *path = files->paths->pdata[number];
        GBytes *native = files->natives->pdata[number];
        Host about = host_about(host, path);
        about = frames->len || reading.framing.screen_top ? host_hushed(&about) : about;
        Picture *picture =
            native ? picture_of_native(&about, path, native, &reading, &import, &artwork->palette, error)
                   : picture_of_art(&about, path, image_copy(film_frame(files->film, number), error),
                                    &reading, &import, error);
        if (!picture)
            return chosen->len > 1 && frame_blame(artwork, frames->len, error);
        g_ptr_array_add(frames, picture);
        const Picture *first = frames->pdata[0];
        if (!reading.framing.screen_top && picture->screenshot.top &&
            first->screenshot.top != picture->screenshot.top &&
            first->original->height == picture->original->height) {
            reading.framing.screen_top = MAX(first->screenshot.top, picture->screenshot.top);
            g_ptr_array_set_size(frames, 0);
        }
    }
    return true;
}

static bool check_alike(const Settings *settings, const Artwork *artwork, GError **error)
{
    const Picture *first = artwork->frame_pictures->pdata[0];
    for (guint at = 1; at < artwork->frame_pictures->len; at++) {
        const Picture *frame = artwork->frame_pictures->pdata[at];
        if (frame->columns != first->columns || frame->rows != first->rows)
            (void)fail(error, "it is %dx%d, and frame 0 is %dx%d", 8 * frame->columns, 8 * frame->rows,
                       8 * first->columns, 8 * first->rows);
        else if (settings->border == NO_BORDER && frame->screenshot.border && first->screenshot.border &&
                 frame->screenshot.border != first->screenshot.border)
            (void)fail(error, "its border has another colour than that of frame 0; --border gives them one");
        else
            continue;
        return frame_blame(artwork, at, error);
    }
    return true;
}

// Fills the artwork's frame_pictures, and returns their durations.
static GArray *read_frames(const Host *host, const Settings *settings, const GPtrArray *paths, guint most,
                           Artwork *artwork, GError **error)
{
    const Import *import = &settings->shared.import;
    g_auto(FrameFiles) files = {film_new(), g_ptr_array_new(),
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    for (guint at = 0; at < paths->len; at++)
        if (!add_file(host, paths->pdata[at], import, &files, error))
            return NULL;
    g_autoptr(GArray) chosen = frame_list_parse(import->frames ? import->frames : "all",
                                                (int)files.paths->len, files.film->tags, "--frames", error);
    if (!chosen)
        return NULL;
    if (chosen->len > most)
        return fail_null(error, "there are %u frames, and the limit is %u; take some with --frames",
                         chosen->len, most);
    artwork->frame_pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    if (!frame_all(host, settings, &files, chosen, artwork, error) || !check_alike(settings, artwork, error))
        return NULL;
    GArray *durations = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint at = 0; at < chosen->len; at++)
        g_array_append_vals(durations, film_duration(files.film, (guint)g_array_index(chosen, int, at)), 1);
    return durations;
}

// Takes the image, which may be NULL after an error. The picture is like the first frame in all else.
static bool add_picture(Artwork *artwork, Image *whole, GError **error)
{
    const Picture *first = artwork->frame_pictures->pdata[0];
    Art *art = whole ? art_new(NULL, whole, &(Import){0}, error) : NULL;
    if (!art)
        return false;
    Picture picture = {first->path,
                       image_copy(first->original, error),
                       art->width / 8,
                       art->height / 8,
                       first->screenshot,
                       art,
                       .border = first->border};
    g_ptr_array_add(artwork->pictures, g_memdup2(&picture, sizeof picture));
    return picture.original != NULL;
}

static Image *stack_frames(Artwork *artwork, const GArray *delays, GError **error)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    artwork->delays = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint at = 0; at < delays->len; at++) {
        for (int left = g_array_index(delays, int, at); left > 0; left -= LONGEST_DELAY) {
            g_ptr_array_add(frames, artwork->frame_pictures->pdata[at]);
            g_array_append_vals(artwork->delays, &(int){MIN(left, LONGEST_DELAY)}, 1);
        }
    }
    if (frames->len > MAX_ANIMATION_FRAMES)
        return fail_null(
            error, "its delays make %u frames of up to %d video frames, and the limit is %d; give --delay",
            frames->len, LONGEST_DELAY, MAX_ANIMATION_FRAMES);
    const Image *first = picture_framed(frames->pdata[0]);
    Image *stack =
        image_new_ground(first, C64_WIDTH, (int64_t)C64_HEIGHT * frames->len, first->pixels[0], error);
    for (int at = 0; stack && at < (int)frames->len; at++)
        image_paste(stack, 0, at * C64_HEIGHT, picture_framed(frames->pdata[at]), image_area(first), false);
    return stack;
}

bool animation_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                    GError **error)
{
    g_autoptr(GArray) durations = read_frames(host, settings, paths, MAX_ANIMATION_FRAMES, artwork, error);
    if (!durations)
        return false;
    const Picture *first = artwork->frame_pictures->pdata[0];
    if (first->columns != C64_SCREEN_COLUMNS || first->rows != C64_SCREEN_ROWS)
        return fail(error,
                    "the frames are %dx%d, and an animation is 320x200; make them a screen with --place, "
                    "--crop or --resize",
                    8 * first->columns, 8 * first->rows);
    g_autoptr(GArray) delays =
        delays_settle(&settings->delays, durations, settings->shared.is_for_ntsc, error);
    return delays && add_picture(artwork, stack_frames(artwork, delays, error), error);
}

// Returns a pixel that differs from the other half of its pair, or -1. The pairs begin at column `shift`.
static int find_narrow_pixel(const Image *frame, int shift)
{
    return image_find_uneven_block(frame, (Rect){shift, 0, frame->width - 2 * shift, frame->height}, 2, 1);
}

static bool is_drawn_shifted(const Image *frame)
{
    return find_narrow_pixel(frame, 0) >= 0 && find_narrow_pixel(frame, 1) < 0;
}

// An odd column has the same wide pixel of the second frame, whether or not that is drawn shifted.
static Image *weave(const Settings *settings, const Artwork *artwork, GError **error)
{
    const Image *frames[2] = {picture_framed(artwork->frame_pictures->pdata[0]),
                              picture_framed(artwork->frame_pictures->pdata[1])};
    guint second = !is_drawn_shifted(frames[0]);
    for (guint at = 0; at < 2 && !settings->shared.reduces; at++) {
        int pixel = at == second && is_drawn_shifted(frames[at]) ? -1 : find_narrow_pixel(frames[at], 0);
        if (pixel < 0)
            continue;
        Rect place = image_origin_of_pixel(frames[at], pixel);
        (void)fail(error,
                   "pixel %d,%d differs from the other half of its pair, and a frame is multicolour; repaint "
                   "it, or give --reduce",
                   place.x, place.y);
        frame_blame(artwork, at, error);
        return NULL;
    }
    Image *woven = image_copy(frames[!second], error);
    for (int x = 1; woven && x < woven->width; x += 2)
        image_paste(woven, x, 0, frames[second], (Rect){x, 0, 1, woven->height}, false);
    return woven;
}

bool interlace_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                    GError **error)
{
    g_autoptr(GArray) durations = read_frames(host, settings, paths, 2, artwork, error);
    return durations &&
           add_picture(artwork,
                       durations->len == 2
                           ? weave(settings, artwork, error)
                           : image_copy(picture_framed(artwork->frame_pictures->pdata[0]), error),
                       error);
}
