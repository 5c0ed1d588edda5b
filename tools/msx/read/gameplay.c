#include "tools/msx/read/gameplay.h"

#include "formats/import.h"

#define MAGENTA 0xffff00ffU

static bool rim_is_mostly_black(const Image *sheet)
{
    int lead = 0;
    for (int y = 0; y < sheet->height; y++)
        for (int x = 0; x < sheet->width; x++)
            if (x == 0 || y == 0 || x == sheet->width - 1 || y == sheet->height - 1)
                lead += sheet->pixels[y * sheet->width + x] == OPAQUE ? 1 : -1;
    return lead > 0;
}

static bool key_has_colour(const Key *key, Colour colour)
{
    bool has = false;
    for (int at = 0; at < key->colour_count; at++)
        has |= key->colours[at] == colour;
    return has;
}

static bool key_clears_some(const Key *key, const Image *sheet)
{
    bool clears = false;
    for (int at = 0; !clears && at < sheet->width * sheet->height; at++)
        clears = key->kind == KEY_INDEX ? sheet->indices && sheet->indices[at] == key->index
                                        : key_has_colour(key, sheet->pixels[at]);
    return clears;
}

// --transparent is mainly for the foreground, whose sky may be paint in the sheet. So it counts only where
// the sheet's ground is in doubt.
static Key choose_key(const Key *given, const Image *sheet)
{
    bool has_transparency = image_has_transparency(sheet);
    if (!has_transparency && rim_is_mostly_black(sheet))
        return (Key){KEY_COLOUR, .colour_count = 1, .colours = {OPAQUE}};
    if (given->kind == KEY_ALPHA || (!has_transparency && key_clears_some(given, sheet)))
        return *given;
    if (has_transparency && key_has_colour(given, MAGENTA))
        return (Key){KEY_COLOUR, .colour_count = 1, .colours = {MAGENTA}};
    return (Key){KEY_UNSET};
}

static bool check_ground(const Art *sheet, GError **error)
{
    if (sheet->first_translucent >= 0)
        return fail(error,
                    "pixel %d,%d is translucent; --reduce sets the pixels that are at least half opaque",
                    sheet->first_translucent % sheet->width, sheet->first_translucent / sheet->width);
    return sheet->file_has_transparency || sheet->key.kind != KEY_UNSET ||
           fail(error,
                "no pixel is transparent, and the ground is neither black nor magenta; make it transparent, "
                "or name it with --transparent RRGGBB");
}

static bool cut_sheet(const Art *sheet, const SpriteSetup *setup, Gameplay *gameplay, GError **error)
{
    int count = sheet->width / SHAPE_SIDE;
    int phases = sheet->height / SHAPE_SIDE;
    if (sheet->width % SHAPE_SIDE || sheet->height % SHAPE_SIDE)
        return fail(error, "the sheet is %dx%d, which is no whole number of 16x16 frames", sheet->width,
                    sheet->height);
    if (count > setup->gameplay_patterns)
        return fail(error, "it has %d patterns across, and --gameplay-patterns allows %d", count,
                    setup->gameplay_patterns);
    if (phases > MIN(MAX_PHASES, setup_pat_count(setup)))
        return fail(error, "it has %d phases, and the limit is %d", phases,
                    MIN(MAX_PHASES, setup_pat_count(setup)));
    if (setup->rotates && (setup->pats[UPPER] % phases || setup->pats[LOWER] % phases))
        return fail(error, "its %d phases must divide each half's PATs, since they rotate", phases);
    gameplay->count = count;
    gameplay->phases = phases;
    for (int at = 0; at < sheet->width * sheet->height; at++) {
        int x = at % sheet->width;
        int y = at / sheet->width;
        if (sheet->numbers[at] != ART_CLEAR)
            gameplay->shapes[y / SHAPE_SIDE][x / SHAPE_SIDE].rows[y % SHAPE_SIDE] |=
                (uint16_t)(0x8000U >> x % SHAPE_SIDE);
    }
    return true;
}

// Each frame of an animation is a row of the sheet, which is a phase.
static Image *read_sheet(const Host *host, const char *path, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    g_autoptr(Film) film =
        file ? import_film(host, path, file, &(Import){.lacks_options = true}, error) : NULL;
    if (!film || film->frames->len == 1)
        return film ? film_take(film, 0) : NULL;
    const Image *first = film_frame(film, 0);
    g_autoptr(Image) sheet = image_new_ground(first, first->width, (int64_t)first->height * film->frames->len,
                                              first->pixels[0], error);
    for (guint at = 0; sheet && at < film->frames->len; at++) {
        const Image *frame = film_frame(film, at);
        if (frame->width != first->width || frame->height != first->height)
            return fail_null(error, "frame %u has another size than frame 0", at);
        image_paste(sheet, 0, (int)at * first->height, frame, image_area(frame), false);
    }
    return g_steal_pointer(&sheet);
}

bool gameplay_read(const Host *host, const Settings *settings, Gameplay *gameplay, GError **error)
{
    Image *picture = read_sheet(host, settings->gameplay, error);
    if (!picture)
        return blame(error, settings->gameplay);
    image_snap_alpha(picture);
    Import import = {.geometry = settings->shared.import.geometry,
                     .key = choose_key(&settings->shared.import.key, picture),
                     .guess = GUESS_MAGENTA,
                     .rounds_alpha = settings->shared.reduces,
                     .has_many_colours = true};
    Host about = host_about(host, settings->gameplay);
    g_autoptr(Art) sheet = art_new(&about, picture, &import, error);
    return (sheet && cut_sheet(sheet, &settings->setup, gameplay, error) && check_ground(sheet, error)) ||
           blame(error, settings->gameplay);
}
