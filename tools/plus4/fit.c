// Fitting a sheet to a mode of the TED.
#include "tools/plus4/stages.h"

#include "lib/tiles/cell.h"
#include "tools/plus4/fit/repaint.h"

enum {
    MAX_LISTED = 8,
    MAX_MARKS = 1 << 16
};

static char *describe_first_mark(const Frames *frames, const GArray *marks)
{
    Rect first = g_array_index(marks, Rect, 0);
    return g_strdup_printf("pixel %d,%d in frame %d", first.x, first.y, frame_at(frames, first.x, first.y));
}

static bool check_transparency(const Host *host, const Frames *frames, GError **error)
{
    const Art *art = frames->art;
    if (art->first_translucent >= 0) {
        g_autoptr(GArray) marks = art_mark_pixels(art, ART_TRANSLUCENT, ART_TRANSLUCENT);
        g_autofree char *place = describe_first_mark(frames, marks);
        return fail(error,
                    "%s is partly transparent, which a mask cannot show; make it clear or opaque, or give "
                    "--reduce",
                    place) ||
               host_explain(host, art->picture, marks);
    }
    if (!art->clear_pixels && art->key.kind != KEY_IGNORE && art->key.kind != KEY_ALPHA)
        host_note(
            host,
            "no pixel is transparent, so frames are solid; --transparent %06x would clear the colour of "
            "the first pixel",
            colour_rgb(art->picture->pixels[0]));
    return true;
}

static bool refuse_colours(const Host *host, const Frames *frames, int bits, GError **error)
{
    const Art *art = frames->art;
    int limit = 1 << bits;
    g_autoptr(GArray) marks = art_mark_pixels(art, (uint32_t)limit, (uint32_t)art->colour_count);
    g_autofree char *list = art_describe_colours(art, MAX_LISTED);
    g_autofree char *place = describe_first_mark(frames, marks);
    return fail(error,
                "the sheet has %s%d colours, and %s has %d; the first extra one is at %s; --reduce repaints "
                "it%s%s",
                art->overflowed ? "over " : "", art->colour_count, bits == 1 ? "hires" : "multicolour", limit,
                place, art->clear_pixels ? "" : "; --transparent RRGGBB makes one clear", list) ||
           host_explain(host, art->picture, marks);
}

static bool check_pairs(const Host *host, const Frames *frames, GError **error)
{
    const Art *art = frames->art;
    if (frames->size.width % 2)
        return fail(error, "multicolour needs frames of an even width, not %d, or --scale wide",
                    frames->size.width);
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (int at = 0; at < art->width * art->height && marks->len < MAX_MARKS; at += 2)
        if (art->numbers[at] != art->numbers[at + 1])
            g_array_append_vals(marks, &(Rect){at % art->width, at / art->width, 2, 1}, 1);
    if (!marks->len)
        return true;
    g_autofree char *place = describe_first_mark(frames, marks);
    return fail(error, "multicolour needs double-wide pixels or --scale wide, and %s differs from the next",
                place) ||
           host_explain(host, art->picture, marks);
}

// Art that is too colourful for hires and too fine for multicolour is refused for both reasons.
static bool check_mode(const Host *host, const Settings *settings, const Frames *frames, int bits,
                       GError **error)
{
    const Art *art = frames->art;
    if (art->colour_count > 1 << bits)
        return refuse_colours(host, frames, bits, error);
    g_autoptr(GError) too_fine = NULL;
    if (bits == 1 || settings->wide || check_pairs(host, frames, &too_fine))
        return true;
    if (settings->mode != MODE_FROM_ART)
        return fail(error, "%s", too_fine->message);
    g_autoptr(GError) too_colourful = NULL;
    refuse_colours(host, frames, 1, &too_colourful);
    return fail(error, "%s\n  %s", too_colourful->message, too_fine->message);
}

void sheet_free(Sheet *sheet)
{
    g_free(sheet->codes);
    g_free(sheet);
}

static Sheet *sheet_new(const Frames *frames, int bits, int step, const TedInks *inks)
{
    const Art *art = frames->art;
    uint8_t code_of[MAX_INKS] = {0};
    for (int number = 0; number < art->colour_count; number++)
        while (inks->art[code_of[number]] != art->colours[number].colour)
            code_of[number]++;
    uint8_t *codes = g_malloc_n((size_t)art->width, (size_t)art->height);
    art_translate(art, code_of, CODE_CLEAR, codes);
    for (int at = 0; at < art->width / step * art->height; at++)
        codes[at] = codes[at * step];
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){bits,
                     frames->size.width / step,
                     frames->size.height,
                     frames->count,
                     frames_across(frames),
                     step,
                     codes,
                     *inks};
    return sheet;
}

static Sheet *fit_sheet(const Host *host, const Settings *settings, const Frames *frames, TedInks inks,
                        GError **error)
{
    const Art *art = frames->art;
    bool is_multicolour =
        settings->mode == MODE_FROM_ART ? art->colour_count > 2 : settings->mode == MODE_MULTICOLOUR;
    int bits = 1 + is_multicolour;
    if (!check_transparency(host, frames, error) || !check_mode(host, settings, frames, bits, error) ||
        !ted_inks_assign(host, &inks, 1 << bits, art, error))
        return NULL;
    host_explain(host, art->picture, NULL);
    return sheet_new(frames, bits, settings->wide ? 1 : bits, &inks);
}

// A wide pixel stays one pixel of the frames.
static Frames *cut_frames(const Host *host, const Settings *settings, Film *film, GError **error)
{
    Import import = settings->shared.import;
    import.guess = GUESS_MAGENTA;
    import.rounds_alpha = settings->shared.reduces;
    import.geometry.is_wide = false;
    Cutting cutting = settings->shared.cutting;
    cutting.largest.width /= 1 + settings->wide;
    g_autoptr(Frames) frames = frames_cut(host, film, &import, &cutting, error);
    if (frames && frames->count > MAX_FRAMES)
        return fail_null(error, "the sheet has %d frames, and the limit is %d; split it", frames->count,
                         MAX_FRAMES);
    return g_steal_pointer(&frames);
}

static bool fit_frames(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    Frames *frames = artwork->frames = cut_frames(host, settings, artwork->film, error);
    if (!frames)
        return false;
    TedInks inks = settings->inks;
    if (settings->shared.reduces) {
        Host hushed = host_hushed(host);
        g_autoptr(Sheet) as_drawn = fit_sheet(&hushed, settings, frames, inks, NULL);
        if (!repaint_frames(host, settings, frames, as_drawn != NULL, &inks, error))
            return false;
    }
    artwork->sheet = fit_sheet(host, settings, frames, inks, error);
    return artwork->sheet != NULL;
}

bool plus4_fit(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    return fit_frames(host, settings, artwork, error) || (artwork->path && blame(error, artwork->path));
}
