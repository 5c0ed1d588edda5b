#include "tools/amiga/setup.h"

#include "tools/amiga/chipset.h"

enum {
    // The usual screen.
    SCREEN_LEFT = 128,
    SCREEN_TOP = 44,
    SCREEN_WIDTH = 320,
    USUAL_FETCH = 0x38,

    SCROLLING_WIDTH = 288,
    // DIWSTRT and DIWSTOP lack their top bits, so a window must span these: HRM chapter 3, "Defining the Size
    // of the Display Window".
    MIDDLE_X = 255,
    MIDDLE_LINE = 128,
    LAST_TOP = 255,
    LAST_RIGHT = 454,

    // HRM appendix A.
    BPLCON0_COLOUR = 0x200,
    BPLCON2_SPRITES_IN_FRONT = 0x24
};

int setup_shown_width(const Settings *settings, int picture_width)
{
    if (!settings->scroll)
        return picture_width;
    return settings->window.width == UNSET ? SCROLLING_WIDTH : settings->window.width;
}

Rect setup_window(const Settings *settings, int shown_width, int height)
{
    Rect window = settings->window;
    if (settings->scroll || window.width == UNSET)
        window.width = settings->position[0] + shown_width;
    if (window.height == UNSET)
        window.height = settings->position[1] + height;
    return window;
}

// A window must have closed by the last line of a short frame.
static int last_bottom(bool is_ntsc)
{
    return frame_lines(is_ntsc) - 2;
}

// Near the middle of the usual screen, and on a bitplane word where it can be.
static Rect centre_window(Rect window, bool is_ntsc)
{
    int spare = SCREEN_WIDTH - window.width;
    window.x = SCREEN_LEFT + (spare < 0 ? spare : (spare + SPRITE_WIDTH) / 32 * SPRITE_WIDTH);
    window.x = MAX(MIN(window.x, MIDDLE_X - 1), MIDDLE_X - window.width);
    window.y = MAX(MIN(SCREEN_TOP, last_bottom(is_ntsc) - window.height), first_sprite_line(is_ntsc) + 1);
    window.y = MAX(window.y, MIDDLE_LINE - window.height);
    return window;
}

static bool check_window(Rect window, int fetch, bool is_ntsc, GError **error)
{
    if (window.y <= first_sprite_line(is_ntsc) || window.y > LAST_TOP ||
        window.y + window.height < MIDDLE_LINE || window.y + window.height > last_bottom(is_ntsc))
        return fail(
            error,
            "the window would cover lines %d to %d; on %s it must start from %d to %d, and end from %d to %d",
            window.y, window.y + window.height - 1, is_ntsc ? "NTSC" : "PAL", first_sprite_line(is_ntsc) + 1,
            LAST_TOP, MIDDLE_LINE - 1, last_bottom(is_ntsc) - 1);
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

bool setup_place(ScreenSetup *setup, const Settings *settings, int shown_width, int height, GError **error)
{
    bool scrolls = settings->scroll;
    bool is_ntsc = settings->shared.is_for_ntsc;
    Rect window = setup_window(settings, shown_width, height);
    if (window.x == UNSET)
        window = centre_window(window, is_ntsc);
    if (settings->position[0] + shown_width > window.width || settings->position[1] + height > window.height)
        return fail(
            error, "the picture reaches to %d,%d, outside the %dx%d window; --crop takes a part of it",
            settings->position[0] + shown_width, settings->position[1] + height, window.width, window.height);

    // Bitplanes that scroll need a word that is fetched before the window opens.
    int latest_fetch = (window.x - first_fetched_x(0) - (scrolls ? SPRITE_WIDTH : 0)) / 16 * 8;
    int fetch = settings->fetch ? settings->fetch : CLAMP(latest_fetch, EARLIEST_SETUP_FETCH, USUAL_FETCH);
    if (!check_window(window, fetch, is_ntsc, error))
        return false;
    int colour_top = window.y + settings->position[1] + settings->colour_lines[0];
    *setup = (ScreenSetup){
        .window = window,
        .layer = {window.x + settings->position[0], window.y + settings->position[1], shown_width, height},
        .planes = settings->planes,
        .fetch_start = fetch,
        .fetch_stop = fetch + (window.x + window.width - 1 - first_fetched_x(fetch)) / 16 * 8,
        // An earlier fetch takes the DMA slots of the last channels. Measured.
        .dma_channels = MIN(CHANNELS - (USUAL_FETCH - fetch) / 4, CHANNELS),
        .margin = settings->margin,
        .overlay = settings->overlay,
        .channel_layout = settings->channel_layout,
        .period = scrolls ? 1 << settings->speed : 0,
        .colour_writes = settings->colour_writes,
        .colour_top = colour_top,
        .colour_bottom = colour_top + (settings->colour_lines[1] ? settings->colour_lines[1] : height),
        .is_ntsc = is_ntsc,
    };
    return true;
}

AmigaLayout setup_layout(const ScreenSetup *setup)
{
    Rect window = setup->window;
    return (AmigaLayout){
        .diwstrt = window.y << 8 | (window.x + 1),
        .diwstop = ((window.y + window.height) & 255) << 8 | ((window.x + window.width + 1) & 255),
        .ddfstrt = setup->fetch_start,
        .ddfstop = setup->fetch_stop,
        .bplcon0 = setup->planes << 12 | BPLCON0_COLOUR,
        .bplcon2 = setup->overlay ? BPLCON2_SPRITES_IN_FRONT : 0,
        .left = setup->layer.x - window.x,
        .first_line = setup->layer.y,
        .lines = setup->layer.height,
        .margin = setup->margin,
        .period = setup->period,
        .colour_writes = setup->colour_writes,
        .colour_top = setup->colour_top - setup->layer.y,
        .colour_lines = setup->colour_bottom - setup->colour_top,
        .is_ntsc = setup->is_ntsc,
    };
}
