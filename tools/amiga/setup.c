#include "tools/amiga/setup.h"

#include "tools/amiga/chipset.h"

#define LAYOUTS "search|parked|article"
#define SPEEDS "2|1|0.5|0.25"

enum {
    // The usual screen.
    SCREEN_LEFT = 128,
    SCREEN_TOP = 44,
    SCREEN_WIDTH = 320,
    USUAL_FETCH = 0x38,
    EARLIEST_FETCH = 0x20,
    SCROLLING_WIDTH = 288,
    // DIWSTRT and DIWSTOP lack their top bits, so a window must span these.
    MIDDLE_X = 255,
    MIDDLE_LINE = 128,
    LAST_TOP = 255,
    LAST_RIGHT = 454,
    LAST_BOTTOM = 311,
    UNSET = -1
};

const Option setup_options[] = {
    {"scroll", NULL, "make a layer that scrolls both ways and wraps"},
    {"speed", SPEEDS, "pixels a frame that a scrolling layer moves (default: 0.5)", .recorded = true},
    {"layout", LAYOUTS, "how columns share the channels (default: search, or parked with --scroll)",
     .recorded = true},
    {"window", "AREA", "the display window: WIDTH[,HEIGHT], or X,Y,WIDTH,HEIGHT with X,Y as in DIWSTRT",
     .recorded = true},
    {"position", "X,Y", "where the picture's corner is in the window (default: 0,0)", .recorded = true},
    {"planes", "N", "how many bitplanes the screen has (default: 4)", .least = 1, .most = MAX_PLANES,
     .recorded = true},
    {"fetch", "H", "DDFSTRT, a multiple of 8 (default: $38, or earlier if the window needs it)",
     .least = EARLIEST_FETCH, .most = 0x70, .recorded = true},
    {"priority", "background|overlay", "whether the layer is behind the bitplanes (default: background)",
     .recorded = true},
    {"margin", "PIXELS", "the slack kept around each write (default: 4)", .most = 32, .recorded = true},
    {0},
};

typedef struct {
    Rect window; // any part may be UNSET
    int x, y;
} Wishes;

static bool parse_wishes(const Settings *settings, Wishes *wishes, GError **error)
{
    *wishes = (Wishes){{UNSET, UNSET, UNSET, UNSET}};
    int numbers[4] = {UNSET, UNSET};
    const char *window = settings_text(settings, "window", NULL);
    int count = window ? parse_numbers(window, ",", 1, X_LIMIT, numbers, 4) : 1;
    if (count == 0 || count == 3)
        return fail_usage(error, "--window takes WIDTH, WIDTH,HEIGHT or X,Y,WIDTH,HEIGHT, not '%s'", window);
    wishes->window = count == 4 ? (Rect){numbers[0] - 1, numbers[1], numbers[2], numbers[3]}
                                : (Rect){UNSET, UNSET, numbers[0], numbers[1]};
    const char *position = settings_text(settings, "position", "0,0");
    if (parse_numbers(position, ",", 0, X_LIMIT, numbers, 2) != 2)
        return fail_usage(error, "--position takes X,Y, not '%s'", position);
    wishes->x = numbers[0];
    wishes->y = numbers[1];
    return true;
}

static Layout layout_of(const Settings *settings)
{
    const char *usual = settings_has(settings, "scroll") ? "parked" : "search";
    return (Layout)word_position(settings_text(settings, "layout", usual), LAYOUTS, "|");
}

bool setup_check_options(const Settings *settings, GError **error)
{
    Wishes wishes;
    if (!parse_wishes(settings, &wishes, error))
        return false;
    bool scrolls = settings_has(settings, "scroll");
    if (settings_number(settings, "fetch", 0) % 8)
        return fail_usage(error, "--fetch takes a multiple of 8");
    if (scrolls && wishes.x)
        return fail_usage(error, "a scrolling layer fills the window's width, so --position must be 0,Y");
    if (scrolls && layout_of(settings) == LAYOUT_SEARCH)
        return fail_usage(error, "--layout search is for still layers: the blitter cannot patch its lists");
    if (!scrolls && settings_has(settings, "speed"))
        return fail_usage(error, "--speed has no effect without --scroll");
    if (layout_of(settings) != LAYOUT_SEARCH && settings_has(settings, "effort"))
        return fail_usage(error, "--effort has no effect on a scrolling layer or a fixed --layout");
    return true;
}

int setup_shown_width(const Settings *settings, int picture_width)
{
    Wishes wishes;
    if (!settings_has(settings, "scroll") || !parse_wishes(settings, &wishes, NULL))
        return picture_width;
    return wishes.window.width == UNSET ? SCROLLING_WIDTH : wishes.window.width;
}

// Near the middle of the usual screen, and on a bitplane word where it can be.
static Rect centre_window(Rect window)
{
    int spare = SCREEN_WIDTH - window.width;
    window.x = SCREEN_LEFT + (spare < 0 ? spare : (spare + SPRITE_WIDTH) / 32 * SPRITE_WIDTH);
    window.x = MAX(MIN(window.x, MIDDLE_X - 1), MIDDLE_X - window.width);
    window.y = MAX(MIN(SCREEN_TOP, LAST_BOTTOM - window.height), FIRST_SPRITE_LINE + 1);
    window.y = MAX(window.y, MIDDLE_LINE - window.height);
    return window;
}

static int first_fetched_x(int fetch)
{
    return 2 * fetch + 16;
}

static bool check_window(Rect window, int fetch, GError **error)
{
    if (window.y <= FIRST_SPRITE_LINE || window.y > LAST_TOP || window.y + window.height < MIDDLE_LINE ||
        window.y + window.height > LAST_BOTTOM)
        return fail(
            error,
            "the window would cover lines %d to %d; it must start from %d to %d, and end from %d to %d",
            window.y, window.y + window.height - 1, FIRST_SPRITE_LINE + 1, LAST_TOP, MIDDLE_LINE - 1,
            LAST_BOTTOM - 1);
    if (window.x < first_fetched_x(fetch) || window.x >= MIDDLE_X || window.x + window.width < MIDDLE_X ||
        window.x + window.width > LAST_RIGHT)
        return fail(
            error,
            "the window would cover x %d to %d; with DDFSTRT $%02X it must start from %d to %d, and end "
            "from %d to %d",
            window.x + 1, window.x + window.width, fetch, first_fetched_x(fetch) + 1, MIDDLE_X, MIDDLE_X,
            LAST_RIGHT);
    return true;
}

bool setup_place(Setup *setup, const Settings *settings, int shown_width, int height, GError **error)
{
    Wishes wishes;
    if (!parse_wishes(settings, &wishes, error))
        return false;
    bool scrolls = settings_has(settings, "scroll");
    Rect window = wishes.window;
    if (scrolls || window.width == UNSET)
        window.width = wishes.x + shown_width;
    if (window.height == UNSET)
        window.height = wishes.y + height;
    if (window.x == UNSET)
        window = centre_window(window);
    if (wishes.x + shown_width > window.width || wishes.y + height > window.height)
        return fail(error,
                    "the picture reaches to %d,%d, outside the %dx%d window; --crop takes a part of it",
                    wishes.x + shown_width, wishes.y + height, window.width, window.height);

    // Bitplanes that scroll need a word that is fetched before the window opens.
    int latest_fetch = (window.x - first_fetched_x(0) - (scrolls ? SPRITE_WIDTH : 0)) / 16 * 8;
    int fetch = settings_number(settings, "fetch", CLAMP(latest_fetch, EARLIEST_FETCH, USUAL_FETCH));
    if (!check_window(window, fetch, error))
        return false;
    *setup = (Setup){
        .window = window,
        .layer = {window.x + wishes.x, window.y + wishes.y, shown_width, height},
        .planes = settings_number(settings, "planes", 4),
        .fetch_start = fetch,
        .fetch_stop = fetch + (window.x + window.width - 1 - first_fetched_x(fetch)) / 16 * 8,
        // An earlier fetch takes the DMA slots of the last channels.
        .dma_channels = MIN(CHANNELS - (USUAL_FETCH - fetch) / 4, CHANNELS),
        .margin = settings_number(settings, "margin", 4),
        .overlay = word_position(settings_text(settings, "priority", ""), "overlay", "|") == 0,
        .layout = layout_of(settings),
        .period = scrolls ? 1 << word_position(settings_text(settings, "speed", "0.5"), SPEEDS, "|") : 0,
    };
    return true;
}

void setup_describe(const Setup *setup, Asset *asset)
{
    Rect window = setup->window;
    asset_add_constant(asset, "diwstrt", window.y << 8 | (window.x + 1));
    asset_add_constant(asset, "diwstop",
                       ((window.y + window.height) & 255) << 8 | ((window.x + window.width + 1) & 255));
    asset_add_constant(asset, "ddfstrt", setup->fetch_start);
    asset_add_constant(asset, "ddfstop", setup->fetch_stop);
    asset_add_constant(asset, "bplcon0", setup->planes << 12 | 0x200);
    asset_add_constant(asset, "bplcon2", setup->overlay ? 0x24 : 0);
    asset_add_constant(asset, "left", setup->layer.x - window.x);
    asset_add_constant(asset, "first_line", setup->layer.y);
    asset_add_constant(asset, "lines", setup->layer.height);
    asset_add_constant(asset, "margin", setup->margin);
}
