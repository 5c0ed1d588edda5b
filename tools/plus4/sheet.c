#include "tools/plus4/sheet.h"

#include "formats/explanation.h"
#include "formats/pictures.h"
#include "lib/tiles/cell.h"
#include "tools/plus4/format.h"

#define MAGENTA 0xffff00ffU
#define CLEAR 0

enum {
    MAX_LISTED = 8,
    MAX_MARKS = 1 << 16
};

typedef struct {
    Job *job;
    const Reading *reading;
    Image *image; // whose transparent pixels become CLEAR
    bool has_clear;
    Census census;
    GArray *marks; // of Rect, for --explain
} Art;

void sheet_free(Sheet *sheet)
{
    g_free(sheet->codes);
    g_free(sheet);
}

static void mark(Art *art, int pixel, int width)
{
    Rect place = {pixel % art->image->width, pixel / art->image->width, width, 1};
    if (art->marks->len < MAX_MARKS)
        g_array_append_val(art->marks, place);
}

static char *describe_first_mark(const Art *art)
{
    Rect first = g_array_index(art->marks, Rect, 0);
    int across = art->image->width / art->reading->cell_width;
    return g_strdup_printf("pixel %d,%d in frame %d", first.x, first.y,
                           first.y / art->reading->cell_height * across + first.x / art->reading->cell_width);
}

static bool check_size(const Image *image, const Reading *reading, GError **error)
{
    if (image->width % reading->cell_width || image->height % reading->cell_height)
        return fail(error, "the sheet is %dx%d, which is no whole number of %dx%d frames; give --cell WxH",
                    image->width, image->height, reading->cell_width, reading->cell_height);
    int frames = image->width / reading->cell_width * (image->height / reading->cell_height);
    return frames <= MAX_FRAMES ||
           fail(error, "the sheet has %d frames, and the limit is %d; split it", frames, MAX_FRAMES);
}

static bool clear_colour(Image *image, Colour key)
{
    bool found = false;
    for (int at = 0; at < image->width * image->height; at++) {
        if (image->pixels[at] == key) {
            image->pixels[at] = CLEAR;
            found = true;
        }
    }
    return found;
}

static bool apply_transparency(Art *art, GError **error)
{
    Image *image = art->image;
    const Reading *reading = art->reading;
    if (!key_apply(reading->key, image, error))
        return false;
    for (int at = 0; at < image->width * image->height; at++) {
        Colour *pixel = &image->pixels[at];
        if (!(*pixel & OPAQUE)) {
            *pixel = CLEAR;
            art->has_clear = true;
        } else if (*pixel < OPAQUE) {
            mark(art, at, 1);
        }
    }
    if (art->marks->len) {
        g_autofree char *place = describe_first_mark(art);
        return fail(error, "%s is partly transparent, which a mask cannot show; make it clear or opaque",
                    place);
    }
    if (art->has_clear || reading->key.kind == KEY_IGNORE)
        return true;
    art->has_clear = reading->key.kind == KEY_UNSET && clear_colour(image, MAGENTA);
    if (art->has_clear)
        job_note(art->job, "no pixel is transparent, so magenta (ff00ff) is taken as clear");
    else
        job_note(art->job,
                 "no pixel is transparent, so frames are solid; --transparent %06x would clear the colour of "
                 "the first pixel",
                 colour_rgb(image->pixels[0]));
    return true;
}

static bool is_among_commonest(const Census *census, int count, Colour colour)
{
    for (int at = 0; at < count; at++)
        if (census->uses[at].colour == colour)
            return true;
    return false;
}

static bool refuse_colours(Art *art, int bits, GError **error)
{
    const Census *census = &art->census;
    int limit = 1 << bits;
    for (int at = 0; at < art->image->width * art->image->height; at++)
        if (art->image->pixels[at] != CLEAR && !is_among_commonest(census, limit, art->image->pixels[at]))
            mark(art, at, 1);
    g_autofree char *list = census_describe(census, art->image, MAX_LISTED);
    g_autofree char *place = describe_first_mark(art);
    return fail(error, "the sheet has %s%d colours, and %s has %d; the first extra one is at %s%s%s",
                census->overflowed ? "over " : "", census->count, bits == 1 ? "hires" : "multicolour", limit,
                place, art->has_clear ? "" : "; --transparent RRGGBB makes one clear", list);
}

static bool check_pairs(Art *art, GError **error)
{
    if (art->reading->cell_width % 2)
        return fail(error, "multicolour needs frames of an even width, not %d, or --scale wide",
                    art->reading->cell_width);
    for (int at = 0; at < art->image->width * art->image->height; at += 2)
        if (art->image->pixels[at] != art->image->pixels[at + 1])
            mark(art, at, 2);
    if (!art->marks->len)
        return true;
    g_autofree char *place = describe_first_mark(art);
    return fail(error, "multicolour needs double-wide pixels or --scale wide, and %s differs from the next",
                place);
}

// Art that is too colourful for hires and too fine for multicolour is refused for both reasons.
static bool fit_mode(Art *art, int bits, GError **error)
{
    if (art->census.count > 1 << bits)
        return refuse_colours(art, bits, error);
    g_autoptr(GError) too_fine = NULL;
    if (bits == 1 || art->reading->wide || check_pairs(art, &too_fine))
        return true;
    if (art->reading->bits)
        return fail(error, "%s", too_fine->message);
    g_array_set_size(art->marks, 0);
    g_autoptr(GError) too_colourful = NULL;
    refuse_colours(art, 1, &too_colourful);
    return fail(error, "%s\n  %s", too_colourful->message, too_fine->message);
}

static Sheet *fit(Art *art, GError **error)
{
    const Reading *reading = art->reading;
    const Image *image = art->image;
    if (!check_size(image, reading, error) || !apply_transparency(art, error))
        return NULL;
    census_take(&art->census, image);
    int bits = reading->bits ? reading->bits : 1 + (art->census.count > 2);
    Inks inks = reading->inks;
    if (!fit_mode(art, bits, error) || !inks_assign(&inks, 1 << bits, &art->census, error))
        return NULL;

    int step = reading->wide ? 1 : bits;
    int across = image->width / reading->cell_width;
    int count = image->width / step * image->height;
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){bits,
                     reading->cell_width / step,
                     reading->cell_height,
                     across * (image->height / reading->cell_height),
                     across,
                     step,
                     g_malloc((size_t)count),
                     inks};
    for (int at = 0; at < count; at++) {
        Colour colour = image->pixels[at * step];
        uint8_t code = colour == CLEAR ? CODE_CLEAR : 0;
        while (code < MAX_INKS && inks.art[code] != colour)
            code++;
        sheet->codes[at] = code;
    }
    return sheet;
}

Sheet *sheet_read(Job *job, const char *path, const Reading *reading, GError **error)
{
    g_autoptr(GBytes) file = job_read(job, path, error);
    if (!file)
        return NULL;
    g_autoptr(Image) image = picture_file_read(file, error);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    Art art = {job, reading, image, .marks = marks};
    g_autoptr(Sheet) sheet = image ? fit(&art, error) : NULL;
    if (sheet)
        return explanation_write(job, image, marks, error) ? g_steal_pointer(&sheet) : NULL;
    if (marks->len)
        explanation_refuse(job, image, marks, error);
    if (g_strcmp0(path, job->subject) != 0)
        g_prefix_error(error, "%s: ", path);
    return NULL;
}
