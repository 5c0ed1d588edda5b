// Playing an asset beside its art. The layer and the foreground are first compared each alone, as either
// hides parts of the other, and then together.
#include "tools/amiga/compare.h"

#include "tools/amiga/model/playback.h"
#include "tools/amiga/stages.h"

#include <string.h>

enum {
    LATEST_CALL_LINE = 16
};

// What the window should show.
typedef struct {
    const InkPicture *layer, *foreground; // either may be NULL
    Ink clear;
    bool overlay;
    const Ink *sky; // COLOR00 on each line that has colour writes, or NULL
} ExpectedView;

static void expect_layer(const InkPicture *layer, const Playback *playback, int y, Ink *expected)
{
    Rect place = amiga_layout_place(&playback->layout);
    if (y < place.y || y >= place.y + place.height)
        return;
    int from = (playback->position % layer->width + layer->width) % layer->width;
    for (int x = 0; x < place.width; x += layer->width - from, from = 0)
        memcpy(expected + place.x + x, ink_picture_line(layer, y - place.y) + from,
               (size_t)MIN(layer->width - from, place.width - x) * sizeof(Ink));
}

static void expect_foreground(const InkPicture *foreground, bool is_behind, int y, int width, Ink *expected)
{
    for (int x = 0; y < foreground->height && x < MIN(foreground->width, width); x++) {
        Ink ink = ink_picture_line(foreground, y)[x];
        if (!(ink & INK_CLEAR) && (!is_behind || expected[x] & INK_CLEAR))
            expected[x] = ink;
    }
}

// The last write lasts to the end of the frame.
static void expect_sky(const Ink *sky, const Playback *playback, int y, Ink *expected)
{
    const AmigaLayout *layout = &playback->layout;
    int line = MIN(y - amiga_layout_place(layout).y - layout->colour_top, layout->colour_lines - 1);
    for (int x = 0; line >= 0 && x < playback->window.width; x++)
        expected[x] = expected[x] & INK_CLEAR ? INK_CLEAR | sky[line] : expected[x];
}

static bool compare_frame(const Playback *playback, const ExpectedView *view, GError **error)
{
    Rect window = playback->window;
    size_t line_bytes = (size_t)window.width * sizeof(Ink);
    Ink blank[X_LIMIT], expected[X_LIMIT];
    for (int x = 0; x < X_LIMIT; x++)
        blank[x] = expected[x] = view->clear;
    for (int y = 0; y < window.height; y++) {
        memcpy(expected, blank, line_bytes);
        if (view->layer)
            expect_layer(view->layer, playback, y, expected);
        if (view->foreground)
            expect_foreground(view->foreground, view->overlay, y, window.width, expected);
        if (view->sky)
            expect_sky(view->sky, playback, y, expected);
        const Ink *shown = playback->shown + y * window.width;
        if (memcmp(shown, expected, line_bytes) == 0)
            continue;
        int x = 0;
        while (shown[x] == expected[x])
            x++;
        return fail(error,
                    "frame %d differs from the %s: pixel %d,%d of the window shows %s$%03X, not %s$%03X",
                    playback->frames_done - 1, view->layer ? "art" : "foreground's art", x, y,
                    shown[x] & INK_CLEAR ? "COLOR00, " : "", shown[x] % INKS,
                    expected[x] & INK_CLEAR ? "COLOR00, " : "", expected[x] % INKS);
    }
    return true;
}

// The first frames of each lap pass every fine offset, and use every list.
static bool is_sampled(const Playback *playback, int frame)
{
    int step_frames = MAX(SPRITE_WIDTH / 2 * playback->layout.period, 1);
    return frame % MAX(playback->frames / 2, 1) < 3 * step_frames || frame % (step_frames + 1) == 0;
}

// The two laps have a frame in which every patch is due, for each frame of the period. No other movement can
// ask for more, so the worst of these frames is the worst of any.
static void add_frame(Costs *costs, const Playback *playback, int call_line)
{
    Usage *worst = &costs->worst;
    Usage usage = playback->amiga.usage;
    *worst = (Usage){
        .copper = MAX(worst->copper, usage.copper),
        .worst_line = MAX(worst->worst_line, usage.worst_line),
        .all_copper = MAX(worst->all_copper, usage.all_copper),
        .sprites = MAX(worst->sprites, usage.sprites),
        .bitplanes = MAX(worst->bitplanes, usage.bitplanes),
        .least_slack = MIN(worst->least_slack, usage.least_slack),
    };
    const Scroller *scroller = playback->scroller;
    if (scroller && scroller->has_patched) {
        double lines = stopwatch_lines(&playback->amiga, scroller->work, call_line);
        costs->call_lines += lines;
        costs->most_call_lines = MAX(costs->most_call_lines, lines);
        costs->moving_frames++;
        costs->blits += scroller->blits;
        costs->blitted_words += scroller->blitted_words;
        costs->most_blitted_words = MAX(costs->most_blitted_words, scroller->blitted_words);
    }
}

// A still layer's second frame begins with what its first left in the channels.
static int frames_to_play(const Playback *playback)
{
    return MAX(playback->frames, 2);
}

static bool compare_layer(const Asset *asset, const InkPicture *layer, int call_line, Comparison *comparison,
                          GError **error)
{
    g_autoptr(Playback) playback = amiga_playback_new(asset, SHOW_LAYER, error);
    if (!playback)
        return false;
    const AmigaLayout *layout = &playback->layout;
    if (layer->width != layout->width || layer->height != layout->lines)
        return fail(error, "it shows %dx%d pixels, and the art has %dx%d", layout->width, layout->lines,
                    layer->width, layer->height);
    int bottom = layout->first_line + layout->lines;
    if (call_line >= frame_lines(layout->is_ntsc) || (call_line >= LATEST_CALL_LINE && call_line < bottom))
        return fail_usage(error, "--call-line must be below the layer, from %d to %d, or else under %d",
                          bottom, frame_lines(layout->is_ntsc) - 1, LATEST_CALL_LINE);
    Costs *costs = comparison->costs;
    *costs = (Costs){*layout, .worst.least_slack = INT_MAX, .counted_bytes = playback->counted_bytes};
    for (int frame = 0; frame < frames_to_play(playback); frame++) {
        amiga_playback_advance(playback);
        if (!comparison->is_thorough && !is_sampled(playback, frame))
            continue;
        if (!amiga_playback_show(playback, error) ||
            !compare_frame(playback, &(ExpectedView){layer, .clear = layer->clear}, error))
            return false;
        add_frame(costs, playback, call_line);
    }
    comparison->frames = playback->frames;
    return costs->worst.least_slack >= layout->margin ||
           fail(error, "a write has only %d px of slack, and the margin is %d", costs->worst.least_slack,
                layout->margin);
}

// Plays a step with a gradient in the game's colour writes, which must show on their own lines and disturb
// nothing.
static bool compare_with_sky(const Asset *asset, const InkPicture *layer, GError **error)
{
    Ink sky[FRAME_LINES];
    for (int line = 0; line < FRAME_LINES; line++)
        sky[line] = (Ink)((layer->clear + 1 + line) % INKS);
    g_autoptr(Playback) playback = amiga_playback_new(asset, SHOW_LAYER, error);
    if (!playback || !amiga_playback_write_colours(playback, asset, sky, error))
        return false;
    for (int frame = 0; frame <= SPRITE_WIDTH / 2 * playback->layout.period; frame++) {
        amiga_playback_advance(playback);
        if (!amiga_playback_show(playback, error) ||
            !compare_frame(playback, &(ExpectedView){layer, .clear = layer->clear, .sky = sky}, error))
            return false;
    }
    return true;
}

static bool compare_with_foreground(const Asset *asset, const ExpectedView *view, bool is_thorough,
                                    GError **error)
{
    g_autoptr(Playback) playback =
        amiga_playback_new(asset, view->layer ? SHOW_BOTH : SHOW_FOREGROUND, error);
    if (!playback)
        return false;
    for (int frame = 0; frame < (is_thorough ? frames_to_play(playback) : 1); frame++) {
        amiga_playback_advance(playback);
        if (!amiga_playback_show(playback, error) || !compare_frame(playback, view, error))
            return false;
    }
    return true;
}

bool amiga_compare(const Host *host, const Settings *settings, const Artwork *artwork, const Asset *asset,
                   Comparison *comparison, GError **error)
{
    if (!settings->foreground != !asset_find(asset, "foreground"))
        return fail(error, "%s",
                    settings->foreground
                        ? "it has no foreground to compare with --foreground"
                        : "it has a foreground, whose art the manifest does not name; give --foreground");
    if (!compare_layer(asset, artwork->layer, settings->call_line, comparison, error) ||
        (comparison->costs->layout.colour_writes && !compare_with_sky(asset, artwork->layer, error)))
        return false;
    ExpectedView alone = {NULL, artwork->foreground, artwork->layer->clear};
    ExpectedView together = {artwork->layer, artwork->foreground, artwork->layer->clear, settings->overlay};
    return !artwork->foreground ||
           (compare_with_foreground(asset, &alone, comparison->is_thorough, error) &&
            compare_with_foreground(asset, &together, comparison->is_thorough, error));
}
