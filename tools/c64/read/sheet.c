#include "tools/c64/read/sheet.h"

#include "formats/import.h"
#include "tools/c64/sprites.h"

// Frames have delays if the user or the file gives any.
static bool read_delays(const Host *host, const Settings *settings, Artwork *artwork, GError **error)
{
    const GArray *durations = artwork->frames->durations;
    bool has_any = settings->delays.count > 0;
    for (guint at = 0; at < durations->len; at++)
        has_any |= g_array_index(durations, int, at) > 0;
    if (!has_any)
        return true;
    // Mirrored copies have their originals' delays.
    g_autoptr(GArray) drawn = g_array_set_size(g_array_copy(artwork->frames->durations),
                                               durations->len / (1U + settings->shared.cutting.mirrors));
    g_autoptr(GArray) delays = delays_settle(&settings->delays, drawn, settings->shared.is_for_ntsc, error);
    if (!delays)
        return false;
    artwork->delays = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint at = 0; at < durations->len; at++) {
        int delay = g_array_index(delays, int, at % delays->len);
        if (delay > LONGEST_DELAY)
            host_note(host, "frame %u lasts %d video frames, and its delay is cut to %d", at, delay,
                      LONGEST_DELAY);
        g_array_append_vals(artwork->delays, &(int){MIN(delay, LONGEST_DELAY)}, 1);
    }
    return true;
}

bool sheet_read(const Host *host, const Settings *settings, const GPtrArray *paths, Artwork *artwork,
                GError **error)
{
    Import import = settings->shared.import;
    import.guess = GUESS_MAGENTA;
    import.rounds_alpha = settings->shared.reduces;
    if (settings->reading.framing.crop == CROP_GIVEN)
        import.geometry.crop = settings->reading.framing.area;
    g_autoptr(Film) film = import_films(host, paths, &import, error);
    const Frames *frames = artwork->frames =
        film ? frames_cut(host, film, &import, &settings->shared.cutting, error) : NULL;
    if (!frames)
        return false;
    if (frames->count > MAX_SPRITE_FRAMES)
        return fail(error, "the sheet has %d frames, and the limit is %d; split it", frames->count,
                    MAX_SPRITE_FRAMES);
    if (frames->art->first_translucent >= 0) {
        Rect pixel = image_origin_of_pixel(frames->art->picture, frames->art->first_translucent);
        return fail(error, "pixel %d,%d is half transparent, which a sprite cannot show; --reduce rounds it",
                    pixel.x, pixel.y);
    }
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){paths->pdata[0], image_copy(frames->art->picture, error), .border = NO_BORDER};
    g_ptr_array_add(artwork->pictures, picture);
    Image *copy = picture->original ? image_copy(picture->original, error) : NULL;
    picture->art = copy ? art_new(NULL, copy, &(Import){0}, error) : NULL;
    return picture->art && read_delays(host, settings, artwork, error);
}

void sheet_clear_background(const Host *host, const Settings *settings, Artwork *artwork)
{
    Image *sheet = artwork_picture(artwork, 0)->indexed;
    int counts[NO_COLOUR + 1] = {0};
    for (size_t at = 0; at < image_size(sheet); at++)
        counts[sheet->indices[at]]++;
    int commonest = 0;
    for (int colour = 0; colour < C64_COLOURS; colour++)
        commonest = counts[colour] > counts[commonest] ? colour : commonest;
    bool has_clear = counts[NO_COLOUR] || artwork->frames->has_clear_ground;
    bool is_given = settings->rules.has_background;
    artwork->clear_colour = is_given    ? lowest_bit(settings->rules.backgrounds)
                            : has_clear ? NO_COLOUR
                                        : commonest;
    if (has_clear)
        return;
    if (!is_given)
        host_note(host, "the commonest colour, %d (%s), is taken as clear; --background overrides that",
                  commonest, colour_name(commonest));
    for (size_t at = 0; at < image_size(sheet); at++)
        sheet->indices[at] = sheet->indices[at] == artwork->clear_colour ? NO_COLOUR : sheet->indices[at];
}
