#include "lib/frames.h"

#include "lib/grid.h"

enum {
    MOST_ACROSS = 16
};

typedef struct {
    const Image *picture;
    Rect area;
    int duration;
    bool is_mirrored;
} Piece;

void frames_free(Frames *frames)
{
    g_clear_pointer(&frames->art, art_free);
    g_array_unref(frames->tags);
    g_array_unref(frames->durations);
    g_free(frames);
}

// The pieces in a grid that they fill. They are at most of this size.
static Image *lay_out(const GArray *pieces, Size size, GError **error)
{
    int count = (int)pieces->len;
    int across = MOST_ACROSS;
    while (count % across)
        across--;
    while ((int64_t)count / across * size.height > MAX_IMAGE_SIDE && across < count)
        for (across++; count % across;)
            across++;
    const Image *first = g_array_index(pieces, Piece, 0).picture;
    // A ground that is there already adds nothing to the palette.
    Image *sheet = image_new_ground(first, (int64_t)across * size.width,
                                    (int64_t)count / across * size.height, first->pixels[0], error);
    for (int at = 0; sheet && at < count; at++) {
        Piece piece = g_array_index(pieces, Piece, at);
        image_paste(sheet, at % across * size.width, at / across * size.height, piece.picture, piece.area,
                    piece.is_mirrored);
    }
    return sheet;
}

static Size largest_picture(const Film *film)
{
    Size size = {0};
    for (guint at = 0; at < film->frames->len; at++)
        size = (Size){MAX(size.width, film_frame(film, at)->width),
                      MAX(size.height, film_frame(film, at)->height)};
    return size;
}

static bool guess_key(const Host *host, const Film *film, KeyGuess guess, Art *record, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint at = 0; at < film->frames->len; at++)
        g_array_append_vals(pieces, &(Piece){film_frame(film, at), image_area(film_frame(film, at))}, 1);
    g_autoptr(Image) all = lay_out(pieces, largest_picture(film), error);
    record->file_has_transparency = all && image_has_transparency(all);
    return all && key_guess(host, guess, all, &record->key, error);
}

// The others will be about as large.
static bool check_growth(const Film *film, guint number, GError **error)
{
    return (int64_t)film_frame(film, number)->width * film_frame(film, number)->height * film->frames->len <=
               MAX_IMAGE_PIXELS ||
           fail(error, "the frames are past the limit of %d pixels in all", MAX_IMAGE_PIXELS);
}

// A picture that is placed lies on one frame. `record` gets what an Art says about the file.
static bool prepare_pictures(const Host *host, Film *film, const Import *import, Size cell, Art *record,
                             GError **error)
{
    Image **pictures = (Image **)film->frames->pdata;
    for (guint at = 0; at < film->frames->len; at++)
        if (!import_trim(import, &pictures[at], error))
            return false;
    if (!guess_key(host, film, import->guess, record, error))
        return false;
    Import unplaced = *import;
    unplaced.geometry.placing = PLACE_NOWHERE;
    for (guint at = 0; at < film->frames->len; at++)
        if (!import_finish(&unplaced, &record->key, &pictures[at], error) || !check_growth(film, at, error))
            return false;
    Backdrop backdrop = {cell.width ? cell : largest_picture(film)};
    for (guint at = 0; at < film->frames->len; at++)
        if (!geometry_place(&import->geometry, backdrop, &pictures[at], error) ||
            !check_growth(film, at, error))
            return false;
    return true;
}

static bool settle_size(const Host *host, const Film *film, const Cutting *cutting, bool is_one_frame,
                        Size *size, GError **error)
{
    const Image *first = film_frame(film, 0);
    *size = cutting->cell.width ? cutting->cell : cutting->usual;
    if (cutting->cell.width || cutting->margin || cutting->spacing)
        return true;
    if (is_one_frame) {
        *size = (Size){first->width, first->height};
        for (guint at = 1; at < film->frames->len; at++)
            if (film_frame(film, at)->width != size->width || film_frame(film, at)->height != size->height)
                return fail(error,
                            "frame %u is %dx%d, and frame 0 is %dx%d; --place bottom or --place centre gives "
                            "them one size",
                            at, film_frame(film, at)->width, film_frame(film, at)->height, size->width,
                            size->height);
        return (size->width <= cutting->largest.width && size->height <= cutting->largest.height) ||
               fail(error, "its frames are %dx%d, and the limit is %dx%d; give --crop, --resize or --cell",
                    size->width, size->height, cutting->largest.width, cutting->largest.height) ||
               suggest_scale(first, error);
    }
    Image *copy = image_copy(first, error);
    g_autoptr(Art) art = copy ? art_new(host, copy, &(Import){0}, error) : NULL;
    return art &&
           (grid_guess(host, art, cutting->usual, cutting->largest, error) || suggest_scale(first, error));
}

// How many frames lie along a side, or 0 if they do not fill it. The last may have its spacing after it, and
// the far margin may be missing.
static int count_along(int length, int side, const Cutting *cutting)
{
    int count = (length - cutting->margin + cutting->spacing) / (side + cutting->spacing);
    int left = length - cutting->margin - count * (side + cutting->spacing) + cutting->spacing;
    return count > 0 && (left == 0 || left == cutting->margin || left == cutting->margin + cutting->spacing)
               ? count
               : 0;
}

static bool cut_picture(const Image *picture, int duration, Size size, const Cutting *cutting, GArray *pieces,
                        GError **error)
{
    int across = count_along(picture->width, size.width, cutting);
    int count = across * count_along(picture->height, size.height, cutting);
    if (count == 0) {
        g_autofree char *spaced = grid_find_spacing(picture, cutting->largest, 1);
        return fail(error, "the sheet is %dx%d, which is no whole number of %dx%d frames%s; give %s",
                    picture->width, picture->height, size.width, size.height,
                    cutting->margin || cutting->spacing ? " with that margin and spacing" : "",
                    spaced ? spaced : "another --cell");
    }
    if (pieces->len + (guint)count > MAX_FILM_FRAMES)
        return fail(error, "the sheet has more frames than the limit of %d; split it", MAX_FILM_FRAMES);
    for (int at = 0; at < count; at++) {
        Rect area = {cutting->margin + at % across * (size.width + cutting->spacing),
                     cutting->margin + at / across * (size.height + cutting->spacing), size.width,
                     size.height};
        g_array_append_vals(pieces, &(Piece){picture, area, duration}, 1);
    }
    return true;
}

// The film's tags count pictures. These count the frames that were cut from those.
static GArray *cut_film(const Film *film, Size size, const Cutting *cutting, GArray *pieces, GError **error)
{
    g_autofree int *starts = g_new0(int, film->frames->len + 1);
    for (guint at = 0; at < film->frames->len; at++) {
        if (!cut_picture(film_frame(film, at), *film_duration(film, at), size, cutting, pieces, error))
            return NULL;
        starts[at + 1] = (int)pieces->len;
    }
    GArray *tags = tags_new();
    for (guint at = 0; at < film->tags->len; at++) {
        FrameTag tag = g_array_index(film->tags, FrameTag, at);
        tags_add(tags, tag.name, starts[tag.first], starts[tag.first + tag.count] - starts[tag.first]);
    }
    return tags;
}

static void keep_whole_tags(const GArray *tags, const GArray *chosen, GArray *kept)
{
    for (guint at = 0; at < tags->len; at++) {
        FrameTag tag = g_array_index(tags, FrameTag, at);
        int found = 0;
        guint end = 0;
        for (; end < chosen->len && found < tag.count; end++) {
            int number = g_array_index(chosen, int, end);
            found = number == tag.first + found ? found + 1 : number == tag.first;
        }
        if (found == tag.count)
            tags_add(kept, tag.name, (int)end - found, found);
    }
}

static Image *choose_frames(const Film *film, const Import *import, const Cutting *cutting, Frames *frames,
                            GError **error)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) tags = cut_film(film, frames->size, cutting, all, error);
    g_autoptr(GArray) chosen = tags ? frame_list_parse(import->frames ? import->frames : "all", (int)all->len,
                                                       tags, "--frames", error)
                                    : NULL;
    if (!chosen)
        return NULL;
    keep_whole_tags(tags, chosen, frames->tags);
    frames->count = (int)chosen->len * (1 + cutting->mirrors);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint at = 0; at < (guint)frames->count; at++) {
        Piece piece = g_array_index(all, Piece, g_array_index(chosen, int, at % chosen->len));
        piece.is_mirrored = at >= chosen->len;
        g_array_append_val(pieces, piece);
        g_array_append_val(frames->durations, piece.duration);
    }
    if (film->frames->len == 1 && !import->frames && !cutting->mirrors && !cutting->margin &&
        !cutting->spacing)
        return image_copy(film_frame(film, 0), error);
    return lay_out(pieces, frames->size, error);
}

Frames *frames_cut(const Host *host, Film *film, const Import *import, const Cutting *cutting, GError **error)
{
    g_autoptr(Frames) frames = g_new(Frames, 1);
    *frames = (Frames){.tags = tags_new(),
                       .durations = g_array_new(FALSE, FALSE, sizeof(int)),
                       .has_clear_ground = film->has_clear_ground};
    Art record = {.key = import->key};
    bool is_one_frame =
        film->frames->len > 1 || film->is_of_frames || import->geometry.placing != PLACE_NOWHERE;
    Image *sheet = prepare_pictures(host, film, import, cutting->cell, &record, error) &&
                           settle_size(host, film, cutting, is_one_frame, &frames->size, error)
                       ? choose_frames(film, import, cutting, frames, error)
                       : NULL;
    frames->art =
        sheet ? art_new(host, sheet, &(Import){.has_many_colours = import->has_many_colours}, error) : NULL;
    if (!frames->art)
        return NULL;
    frames->art->key = record.key;
    frames->art->file_has_transparency = record.file_has_transparency;
    return g_steal_pointer(&frames);
}
