// Sprites may touch, so drawn pixels on both sides of a line do not prove that it cuts one. Two things tell
// more, and each axis is judged apart:
//
// - Sprites meet where the art is thin. Each line between two columns, or two rows, gets a thickness: the
//   pixels that join across it, as a percentage of what is typical in the sheet. A grid cuts through sprites
//   if its lines are thick, or much thicker than another grid's.
// - The frames of an animation are alike. So a grid fits, however thick its lines, if the sheet nearly
//   repeats from one of its frames to the next.
#include "lib/grid.h"

#include <string.h>

enum {
    THICK = 70,
    THICK_OF_MANY = 90, // a mean of many lines that fall at random is nearer to 100
    MANY_LINES = 8,
    MUCH_THINNER = 35, // differences in thickness
    AS_THIN = 20,
    SMALLEST_SIDE = 8
};

// A sheet's columns, or its rows.
typedef struct {
    const Art *sheet;
    int dx, dy; // from one to the next
    int length;
    int *thickness; // of the line before each
    bool *has_art;
} Profile;

static void profile_clear(Profile *profile)
{
    g_free(profile->thickness);
    g_free(profile->has_art);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, profile_clear)

// A sheet with no clear pixel is taken to be drawn on its commonest colour.
static bool is_drawn(const Art *sheet, int x, int y)
{
    return x >= 0 && x < sheet->width && y >= 0 && y < sheet->height &&
           sheet->numbers[y * sheet->width + x] != (sheet->clear_pixels ? ART_CLEAR : 0);
}

// Thick lines weigh more, so that the gaps between sprites do not lower what is typical.
static void scale_to_typical(Profile *profile)
{
    int64_t sum = 0;
    int64_t squares = 0;
    for (int line = 0; line < profile->length; line++) {
        sum += profile->thickness[line];
        squares += (int64_t)profile->thickness[line] * profile->thickness[line];
    }
    for (int line = 0; squares && line < profile->length; line++)
        profile->thickness[line] = (int)((100 * sum * profile->thickness[line] + squares - 1) / squares);
}

// Pixels join at their corners too, as those of a thin or dithered sprite do.
static Profile profile_new(const Art *sheet, int dx, int dy)
{
    int length = dx ? sheet->width : sheet->height;
    Profile profile = {sheet, dx, dy, length, g_new0(int, (size_t)length), g_new0(bool, (size_t)length)};
    for (int y = 0; y < sheet->height; y++) {
        for (int x = 0; x < sheet->width; x++) {
            if (!is_drawn(sheet, x, y))
                continue;
            profile.has_art[dx ? x : y] = true;
            profile.thickness[dx ? x : y] += is_drawn(sheet, x - dx, y - dy) ||
                                             is_drawn(sheet, x - 1, y - 1) ||
                                             is_drawn(sheet, x - dx + dy, y - dy + dx);
        }
    }
    scale_to_typical(&profile);
    return profile;
}

static bool has_art(const Profile *profile, int start, int length)
{
    return memchr(profile->has_art + start, true, (size_t)length) != NULL;
}

// The mean of the grid's lines that have art beside them. The side must divide the length.
static int grid_thickness(const Profile *profile, int side)
{
    int lines = 0;
    int64_t sum = 0;
    for (int line = side; line < profile->length; line += side) {
        lines += has_art(profile, line - side, 2 * side);
        sum += profile->thickness[line];
    }
    return lines ? (int)((sum + lines - 1) / lines) : 0;
}

// Small sprites in large frames leave gaps for a finer grid too, but many of its frames are then empty.
static bool is_mostly_drawn(const Profile *profile, int side)
{
    int drawn = 0;
    for (int start = 0; start < profile->length; start += side)
        drawn += has_art(profile, start, side);
    return 4 * drawn > 3 * (profile->length / side);
}

// Whether the sheet differs far less from itself a frame further on than half a frame further on.
static bool repeats(const Profile *profile, int side)
{
    const Art *sheet = profile->sheet;
    int stride = profile->dx + profile->dy * sheet->width;
    int64_t at_whole = 0;
    int64_t at_half = 0;
    for (int y = 0; y < sheet->height - profile->dy * side; y++) {
        for (int x = 0; x < sheet->width - profile->dx * side; x++) {
            const uint32_t *pixel = sheet->numbers + y * sheet->width + x;
            at_whole += *pixel != pixel[side * stride];
            at_half += *pixel != pixel[side / 2 * stride];
        }
    }
    return 2 * at_whole < at_half;
}

// Of grids with several frames, the finest that is about as thin as any; 0 if none is thin. The lines of a
// coarser one are some of the right grid's, and may be a little thinner by chance.
static int find_thinnest(const Profile *profile, int smallest, int largest)
{
    int best = 0;
    int least = THICK;
    for (int side = MIN(largest, profile->length / 2); side >= smallest; side--) {
        int thickness = profile->length % side ? INT_MAX : grid_thickness(profile, side);
        if (thickness < MIN(least + AS_THIN, THICK) && (!best || is_mostly_drawn(profile, side))) {
            best = side;
            least = MIN(least, thickness);
        }
    }
    return best;
}

// The side that suits the art best, which may be the whole length; 0 if there is none.
static int find_side(const Profile *profile, int thinnest, int smallest, int largest)
{
    for (int side = smallest; !thinnest && side <= MIN(largest, profile->length / 2); side++)
        if (profile->length % side == 0 && repeats(profile, side))
            return side;
    return thinnest || profile->length > largest ? thinnest : profile->length;
}

typedef struct {
    bool cuts;    // the usual side does
    int side;     // that fits, or 0
    int thickest; // line of the usual grid, or 0 if it has none
    int finer;    // half the usual side if its lines are thin too, and otherwise the usual side
} AxisFit;

static AxisFit fit_axis(const Profile *profile, int usual, int largest)
{
    // Half the usual side has all its lines, so it is no cure for them.
    int smallest = MAX(profile->length % usual ? 0 : usual / 2 + 1, SMALLEST_SIDE);
    int thinnest = find_thinnest(profile, smallest, largest);
    if (profile->length % usual)
        return (AxisFit){.side = find_side(profile, thinnest, smallest, largest)};

    AxisFit fit = {.side = usual, .finer = usual};
    int thickness = grid_thickness(profile, usual);
    bool is_thick = thickness >= (profile->length / usual > MANY_LINES ? THICK_OF_MANY : THICK) ||
                    (thinnest && thickness >= grid_thickness(profile, thinnest) + MUCH_THINNER);
    if (is_thick && !repeats(profile, usual))
        fit = (AxisFit){true, find_side(profile, thinnest, smallest, largest), .finer = usual};
    for (int line = usual; line < profile->length; line += usual)
        if (profile->thickness[line] > profile->thickness[fit.thickest])
            fit.thickest = line;
    if (usual % 2 == 0 && grid_thickness(profile, usual / 2) <= AS_THIN &&
        is_mostly_drawn(profile, usual / 2))
        fit.finer = usual / 2;
    return fit;
}

// Whether every frame is wholly clear or wholly drawn.
static bool is_of_solid_tiles(const Art *sheet, Size size)
{
    for (int y = 0; y < sheet->height; y++) {
        const uint32_t *row = sheet->numbers + y * sheet->width;
        const uint32_t *top = row - y % size.height * sheet->width;
        for (int x = 0; x < sheet->width; x++)
            if ((row[x] == ART_CLEAR) != (top[x - x % size.width] == ART_CLEAR))
                return false;
    }
    return true;
}

static char *describe_line(const Profile *profile, int line)
{
    Rect place =
        image_origin_of(profile->sheet->picture, (Rect){profile->dx * line, profile->dy * line, 1, 1});
    return profile->dx ? g_strdup_printf("x = %d", place.x) : g_strdup_printf("y = %d", place.y);
}

bool grid_guess(const Host *host, const Art *sheet, Size usual, Size largest, GError **error)
{
    g_auto(Profile) columns = profile_new(sheet, 1, 0);
    g_auto(Profile) rows = profile_new(sheet, 0, 1);
    AxisFit across = fit_axis(&columns, usual.width, largest.width);
    AxisFit down = fit_axis(&rows, usual.height, largest.height);
    bool is_found = across.side && down.side;
    bool has_remainder = sheet->width % usual.width || sheet->height % usual.height;
    bool may_be_spaced =
        !is_found || (has_remainder && across.side * down.side < sheet->width * sheet->height);
    // A few large frames with gaps are less likely than many without.
    int unspaced = is_found ? sheet->width / across.side * (sheet->height / down.side) : 0;
    g_autofree char *spaced =
        may_be_spaced ? grid_find_spacing(sheet->picture, largest, MAX(unspaced / 4, 1)) : NULL;
    g_autofree char *remedy = spaced     ? g_strconcat(spaced, " fits", NULL)
                              : is_found ? g_strdup_printf("--cell %dx%d fits", across.side, down.side)
                                         : g_strdup_printf("no grid of up to %dx%d fits, so give --cell WxH",
                                                           largest.width, largest.height);
    if (has_remainder)
        return fail(error, "the sheet is %dx%d, which is no whole number of %dx%d frames; %s", sheet->width,
                    sheet->height, usual.width, usual.height, remedy);

    int thickest = MAX(columns.thickness[across.thickest], rows.thickness[down.thickest]);
    bool is_upright = across.cuts != down.cuts ? across.cuts : thickest == columns.thickness[across.thickest];
    g_autofree char *place =
        is_upright ? describe_line(&columns, across.thickest) : describe_line(&rows, down.thickest);
    // Tiles are drawn to join, so only a thin grid of several frames counts against theirs.
    bool has_thin_grid =
        is_found && (across.side < sheet->width || down.side < sheet->height) &&
        MAX(grid_thickness(&columns, across.side), grid_thickness(&rows, down.side)) <= THICK / 2;
    if ((across.cuts || down.cuts) && (has_thin_grid || !is_of_solid_tiles(sheet, usual)))
        return fail(
            error,
            "frames of %dx%d would cut through sprites, as at %s; %s (if they only touch, give --cell %dx%d)",
            usual.width, usual.height, place, remedy, usual.width, usual.height);

    int frames = sheet->width / usual.width * (sheet->height / usual.height);
    if (frames == 1)
        return true;
    g_autofree char *taken =
        g_strdup_printf("taken as %d frames of %dx%d", frames, usual.width, usual.height);
    if (!sheet->clear_pixels)
        host_note(host, "%s, although no clear pixel parts them; --cell settles it", taken);
    else if (thickest >= THICK)
        host_note(host, "%s, although art runs from one into the next at %s; --cell settles it", taken,
                  place);
    else if (across.finer < usual.width || down.finer < usual.height)
        host_note(host, "%s, although --cell %dx%d fits too", taken, across.finer, down.finer);
    else
        host_detail(host, "%s", taken);
    return true;
}
