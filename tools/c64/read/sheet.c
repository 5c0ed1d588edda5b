#include "tools/c64/read/sheet.h"

#include "formats/import.h"
#include "tools/c64/sprites.h"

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
    return picture->art != NULL;
}

void sheet_clear_background(const Host *host, const Settings *settings, Artwork *artwork)
{
    Image *sheet = ((Picture *)artwork->pictures->pdata[0])->indexed;
    int counts[NO_COLOUR + 1] = {0};
    for (size_t at = 0; at < image_size(sheet); at++)
        counts[sheet->indices[at]]++;
    int commonest = 0;
    for (int colour = 0; colour < C64_COLOURS; colour++)
        commonest = counts[colour] > counts[commonest] ? colour : commonest;
    bool is_given = settings->rules.has_background;
    artwork->clear_colour = is_given            ? lowest_bit(settings->rules.backgrounds)
                            : counts[NO_COLOUR] ? NO_COLOUR
                                                : commonest;
    if (counts[NO_COLOUR])
        return;
    if (!is_given)
        host_note(host, "the commonest colour, %d (%s), is taken as clear; --background overrides that",
                  commonest, colour_name(commonest));
    for (size_t at = 0; at < image_size(sheet); at++)
        sheet->indices[at] = sheet->indices[at] == artwork->clear_colour ? NO_COLOUR : sheet->indices[at];
}
