#include "tools/c64/read/framing.h"

#include "formats/c64_bitmap.h"
#include "lib/flatness.h"
#include "lib/text.h"
#include "lib/tiles/record_set.h"
#include "tools/c64/read/remedy.h"

enum {
    SCREENSHOT_WIDTH = 384,
    SCREENSHOT_LEFT = 32,
    ONE_SCREEN = -1 // as a crop's size, which then depends on the scale
};

// The first is VICE's, measured in VICE 3.9.
static const struct {
    int height, top;
} screenshots[] = {{272, 35}, {272, 36}, {247, 23}};

bool framing_parse_crop(const char *text, Framing *framing, GError **error)
{
    int numbers[4] = {0, 0, ONE_SCREEN, ONE_SCREEN};
    bool is_none = g_str_equal(text, "none");
    int count = is_none ? 2 : parse_numbers(text, ",", 0, MAX_IMAGE_SIDE, numbers, 4);
    if (count != 2 && count != 4)
        return fail_usage(error, "--crop takes X,Y or X,Y,WIDTH,HEIGHT or none, not '%s'", text);
    framing->crop = is_none ? CROP_NONE : CROP_GIVEN;
    framing->area = (Rect){numbers[0], numbers[1], numbers[2], numbers[3]};
    return true;
}

static void guess_scale(const Host *host, const Image *image, const Framing *framing, Geometry *geometry)
{
    Rect area = geometry->crop;
    int factor = area.width / C64_WIDTH;
    if (area.width == C64_WIDTH / 2 && area.height == C64_HEIGHT && !framing->has_narrow_pixels) {
        geometry->is_wide = true;
        host_note(host, "160x200 is taken as one screen of wide pixels; --scale 1 takes it as it is");
    } else if (factor > 1 && area.x + area.width <= image->width && area.y + area.height <= image->height &&
               area.width == factor * C64_WIDTH && area.height == factor * C64_HEIGHT &&
               image_find_uneven_block(image, area, factor, factor) < 0) {
        geometry->scale = (Size){factor, factor};
        host_note(host, "%dx%d is taken as one screen, enlarged %d times; --scale 1 takes it as it is",
                  area.width, area.height, factor);
    }
}

// A rough count, by RGB, that serves to compare one framing with another.
static int count_clashes(const Image *image, Rect area)
{
    int most = image_find_uneven_block(image, area, 2, 1) < 0 ? 4 : 2;
    int clashes = 0;
    for (int y = 0; y + 8 <= area.height; y += 8)
        for (int x = 0; x < area.width; x += 8)
            clashes += image_count_colours(image, (Rect){area.x + x, area.y + y, 8, 8}) > most;
    return clashes;
}

// Counts the sides of the border that hold more than one colour. They overlap, so 0 means one colour in all.
static int count_drawn_sides(const Image *image, Rect screen)
{
    int right = screen.x + screen.width;
    int bottom = screen.y + screen.height;
    const Rect sides[] = {{0, 0, image->width, screen.y},
                          {0, bottom, image->width, image->height - bottom},
                          {0, 0, screen.x, image->height},
                          {right, 0, image->width - right, image->height}};
    int drawn = 0;
    for (size_t at = 0; at < G_N_ELEMENTS(sides); at++)
        drawn += image_count_colours(image, sides[at]) > 1;
    return drawn;
}

// Where the screen would lie if this were a screenshot. It has no width if the size rules that out.
static Rect find_screen(const Image *image, int top, bool takes_the_first)
{
    Rect screen = {0};
    int least = INT_MAX;
    for (size_t at = 0; at < G_N_ELEMENTS(screenshots); at++) {
        if (image->width != SCREENSHOT_WIDTH || image->height != screenshots[at].height ||
            (top && top != screenshots[at].top))
            continue;
        Rect area = {SCREENSHOT_LEFT, screenshots[at].top, C64_WIDTH, C64_HEIGHT};
        if (takes_the_first)
            return area;
        int doubt = count_drawn_sides(image, area) * C64_WIDTH * C64_HEIGHT + count_clashes(image, area);
        screen = doubt < least ? area : screen;
        least = MIN(least, doubt);
    }
    return screen;
}

// Only a border of one colour is cut off, as nothing drawn is lost with it. Returns what is left.
static Rect cut_border(const Host *host, const Image *image, const Framing *framing, Screenshot *screenshot)
{
    Rect whole = {0, 0, image->width, image->height};
    bool must_cut = framing->crops_as_spot && image->height == screenshots[0].height;
    Rect screen = find_screen(image, framing->screen_top, must_cut);
    if (!screen.width)
        return whole;
    Rect in_file = image_origin_of(image, screen);
    if (count_drawn_sides(image, screen) == 0) {
        screenshot->border = image->pixels[0];
        screenshot->top = screen.y;
        host_detail(host, "taken as a screenshot with the picture at %d,%d; --crop overrides that", in_file.x,
                    in_file.y);
        return screen;
    }
    if (must_cut) {
        host_note(host,
                  "as in SPOT, what is drawn outside the screen at %d,%d is left out; --crop none keeps it",
                  in_file.x, in_file.y);
        return screen;
    }
    screenshot->screen = in_file;
    host_note(host,
              "it has a screenshot's size but is drawn on in the border, so it is taken whole; --crop %d,%d "
              "takes one screen",
              in_file.x, in_file.y);
    return whole;
}

static Image *frame_section(const Host *host, const Image *image, GError **error)
{
    if (image->width != 416 && image->width != 408 && image->width != C64_WIDTH)
        return fail_null(error,
                         "the section is %d pixels wide; it must be 416, 408 or 320, as --crop, --resize "
                         "320x or --place can make it",
                         image->width);
    int width = MIN(image->width, 408);
    int most_lines = 8 * (C64_MAX_CELLS / (width / 8));
    if (image->height > most_lines)
        return fail_null(error,
                         "the section has %d lines, and one of this width may have %d; cut it into several",
                         image->height, most_lines);
    if (image->width == 416) {
        bool is_drawn_on = image_count_colours(image, (Rect){408, 0, 8, image->height}) > 1;
        host_say(host, is_drawn_on ? MESSAGE_NOTE : MESSAGE_DETAIL,
                 "the last 8 pixels of each line are never shown, and are left out");
    }
    g_autoptr(Image) shown =
        image_resample(image, (Rect){0, 0, width, image->height}, width, image->height, error);
    int height = (image->height + 7) / 8 * 8;
    if (!shown || height == image->height)
        return g_steal_pointer(&shown);
    host_note(host, "the last line is repeated to fill its row of cells, which makes %d lines", height);
    return image_lengthen(shown, height, error);
}

// Pixel art goes on in the commonest colour of its edge. Anything else lies on black.
static Colour suitable_ground(const Image *image)
{
    if (!image_is_flat(image))
        return OPAQUE;
    g_autoptr(RecordSet) rim = record_set_new(sizeof(Colour));
    int commonest = 0;
    for (int y = 0; y < image->height; y++) {
        bool is_whole = y == 0 || y == image->height - 1;
        for (int x = 0; x < image->width; x += is_whole ? 1 : MAX(image->width - 1, 1)) {
            int number = record_set_intern(rim, &image->pixels[y * image->width + x]);
            commonest = rim->uses[number] > rim->uses[commonest] ? number : commonest;
        }
    }
    return *(const Colour *)record_set_get(rim, commonest);
}

static Rect area_to_take(const Image *image, const Framing *framing, const Geometry *geometry)
{
    Rect area = framing->crop == CROP_GIVEN ? framing->area : image_area(image);
    if (area.width == ONE_SCREEN) {
        area.width = C64_WIDTH * MAX(geometry->scale.width, 1) / (1 + geometry->is_wide);
        area.height = C64_HEIGHT * MAX(geometry->scale.height, 1);
    }
    return area;
}

Image *framing_apply(const Host *host, const Image *image, const Framing *framing, Geometry geometry,
                     bool on_clear_ground, Screenshot *screenshot, GError **error)
{
    geometry.crop = area_to_take(image, framing, &geometry);
    if (!geometry.crop.width || !geometry.crop.height)
        return fail_null(error, "--crop leaves no pixels");
    bool is_resized = geometry.size.width || geometry.size.height;
    bool guesses = !framing->is_section && !framing->is_exact;
    if (!geometry.scale.width && guesses && !framing->crops_as_spot && !is_resized)
        guess_scale(host, image, framing, &geometry);
    g_autoptr(Image) framed = image_copy(image, error);
    if (!framed || !geometry_trim(&geometry, "", &framed, error))
        return NULL;
    Geometry screen = {.crop = framing->crop == CROP_GUESS && guesses
                                   ? cut_border(host, framed, framing, screenshot)
                                   : (Rect){0}};
    if (!geometry_trim(&screen, "", &framed, error) || !geometry_resize(&geometry, &framed, error))
        return NULL;
    Backdrop backdrop = {{C64_WIDTH, framing->is_section ? 0 : C64_HEIGHT},
                         8,
                         on_clear_ground || !geometry.placing ? 0 : suitable_ground(framed)};
    if (!geometry_place(&geometry, backdrop, &framed, error))
        return NULL;
    if (framing->is_section)
        return frame_section(host, framed, error);
    if (framed->width % 8 == 0 && framed->height % 8 == 0)
        return g_steal_pointer(&framed);
    g_autofree char *remedy = remedy_find(framed, true, true);
    (void)fail(error, "%dx%d is not a whole number of 8x8 cells; %s", framed->width, framed->height,
               remedy ? remedy
                      : "--place centre puts it on a screen, --crop takes a part, and --resize fill:320x200 "
                        "fills a screen");
    if (!remedy)
        suggest_scale(framed, error);
    return NULL;
}
