#include "tools/amiga/convert.h"

#include "lib/self_check.h"
#include "tools/amiga/check.h"
#include "tools/amiga/foreground.h"
#include "tools/amiga/plan/planner.h"
#include "tools/amiga/reduce.h"
#include "tools/amiga/scroll.h"
#include "tools/amiga/still.h"

const Option layer_options[] = {
    {"stream", "COLUMNS", "write whole columns, this many to a buffer, in place of tiles and a map",
     .least = 1, .most = 1024, .recorded = true},
    {"foreground", "PICTURE",
     "put PICTURE in the bitplanes of the disk and the preview; % is the input's stem", .recorded = true,
     .may_be_path = true},
    SYNTAX_OPTION("vasm|devpac|gas"),
    {0},
};

bool check_convert(const Settings *settings, GError **error)
{
    if (settings_has(settings, "stream") && !settings_has(settings, "scroll"))
        return fail_usage(error, "--stream has no effect without --scroll");
    return setup_check_options(settings, error) && reading_check_options(settings, error);
}

// The widest layer under `width` that these options can show whatever the picture is, or 0.
static int find_widest(const Settings *settings, const Layer *layer, int width)
{
    for (width = MIN(width - 1, X_LIMIT) / SPRITE_WIDTH * SPRITE_WIDTH; width > 0; width -= SPRITE_WIDTH) {
        Setup setup;
        Pattern pattern = {0};
        if (setup_place(&setup, settings, width, layer->height, NULL))
            pattern_find(&pattern, &setup, layer_all_colour_changes(layer));
        if (pattern.columns)
            break;
    }
    return width;
}

static bool refuse_width(const Job *job, const Layer *layer, int width, const GError *cause, GError **error)
{
    int widest = find_widest(job->settings, layer, width);
    const char *remedy = settings_has(job->settings, "scroll") ? "--window" : "--scroll or --crop";
    if (cause && widest == 0)
        return fail(error, "%s", cause->message);
    if (cause)
        return fail(error, "a layer %d px wide does not fit: %s; the widest that fits is %d px; give %s",
                    width, cause->message, widest, remedy);
    return fail(
        error,
        "a layer %d px wide is too much for the Copper with these planes, this margin and this fetch%s; "
        "the widest that fits is %d px; lower --planes or --margin, or give %s",
        width, layer_all_colour_changes(layer) ? ", and colours that change" : "", widest, remedy);
}

static bool add_scrolling_layer(Job *job, Asset *asset, const Layer *layer, const Pattern *pattern,
                                GError **error)
{
    g_autoptr(Columns) columns = columns_new(layer, pattern->setup->layout != LAYOUT_ARTICLE, error);
    if (!columns || !scroll_add_buffers(asset, layer, columns, pattern, error))
        return false;
    if (layer->width % SPRITE_WIDTH)
        job_note(
            job,
            "the width, %d, is no multiple of 16, so the picture is stored %d times over to wrap exactly",
            layer->width, columns->count * SPRITE_WIDTH / layer->width);
    int per_buffer = settings_number(job->settings, "stream", 0);
    return per_buffer ? columns_add_buffers(columns, per_buffer, asset, error)
                      : columns_add_tiles(columns, asset, error);
}

static bool add_layer(Job *job, Asset *asset, const Layer *layer, GError **error)
{
    int width = setup_shown_width(job->settings, layer->width);
    Setup setup;
    g_autoptr(GError) cause = NULL;
    if (!setup_place(&setup, job->settings, width, layer->height, &cause))
        return refuse_width(job, layer, width, cause, error);
    setup_describe(&setup, asset);
    asset_add_constant(asset, "width", layer->width);
    Pattern pattern;
    pattern_find(&pattern, &setup, layer_all_colour_changes(layer));
    if (setup.period)
        return pattern.columns ? add_scrolling_layer(job, asset, layer, &pattern, error)
                               : refuse_width(job, layer, width, NULL, error);
    g_autofree LinePlan *plans = plan_still_layer(layer, &pattern, settings_effort(job->settings));
    return plans ? still_add_buffers(asset, layer, plans, &setup, &pattern.timing, error)
                 : refuse_width(job, layer, width, NULL, error);
}

bool run_convert(Job *job, GError **error)
{
    Reading reading = reading_of(job->settings, NULL);
    g_autoptr(Art) art = art_read(job, job->input, &reading, error);
    if (!art)
        return false;
    if (art->height >= FRAME_LINES)
        return fail(error, "the picture has %d lines, more than a screen; --crop takes a part of it",
                    art->height);
    g_autoptr(Layer) layer = check_line_colours(job, art, error) ? layer_new(art, error) : NULL;
    g_autoptr(Asset) asset = asset_new(job_packer(job, &zx0_packer));
    if (!layer || !add_layer(job, asset, layer, error) ||
        !foreground_add_buffers(job, asset, art->clear, layer, error))
        return false;
    asset_add_constant(asset, "reduced", reading.reduce);
    if (!check_briefly(asset, art, error))
        return self_check_failed(error);
    return job_make_outputs(job, asset, error);
}
