#include "tools/c64/commands.h"

#include "tools/c64/compare.h"
#include "tools/c64/layout.h"
#include "tools/c64/model/decoder.h"
#include "tools/c64/scroller.h"
#include "tools/c64/sprites.h"
#include "tools/c64/stream_plan.h"

enum {
    PAL_CYCLES_A_SECOND = 985248,
    PRELOADED_BUFFERS = 2,
    DEMOS_FREE_LINES = 68, // what Memento Mori leaves
    // Measured in VICE 3.9: with F raster lines free, Sparkle takes 400 / F frames a block and these tenths
    // more.
    MEAN_TENTHS = 11,
    WORST_TENTHS = 28
};

// The most blocks that load in a buffer's time, at 50 frames a second.
static int blocks_in_time(int speed, int held_frames, int free_lines, int tenths)
{
    return MAX(BUFFER_LINES * 50 - held_frames * speed, 0) * 10 * free_lines /
           (speed * (tenths * free_lines + 4000));
}

// Says which buffers the drive may not deliver in time. Fails if one certainly cannot be.
static bool check_loading(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                          Report *report, GError **error)
{
    int speed = settings->speed;
    StreamPlan plan = plan_of(asset);
    bool is_ours = costs->free_lines && !settings->free_lines;
    int free_lines = is_ours                ? costs->free_lines
                     : settings->free_lines ? settings->free_lines
                                            : DEMOS_FREE_LINES;
    int held_frames = is_ours ? scroller_for(&plan)->held_frames : 0;
    int safe = blocks_in_time(speed, held_frames, free_lines, WORST_TENTHS);
    int possible = blocks_in_time(speed, held_frames, free_lines, MEAN_TENTHS);
    int lines = 8 * plan.rows;
    int total = 0;
    int peak = 0;
    bool doubtful = false;
    g_autoptr(GString) late = g_string_new(NULL);
    for (int at = 0; at < (int)asset->buffers->len; at++) {
        int blocks = asset_buffer(asset, (guint)at)->blocks;
        total += blocks;
        peak = MAX(peak, blocks);
        if (at < PRELOADED_BUFFERS || blocks <= safe)
            continue;
        int last_line = MIN((at + 1) * BUFFER_LINES, lines) - 1;
        g_autofree char *which = g_strdup_printf("buffer %d, lines %d to %d, takes %d blocks", at,
                                                 at * BUFFER_LINES, last_line, blocks);
        doubtful = true;
        if (blocks > possible)
            g_string_append_printf(late, "\n  %s", which);
        else
            host_note(host, "%s, which may load too slowly; %d are safe", which, safe);
    }

    int sides = (total + BLOCKS_PER_SIDE - 1) / BLOCKS_PER_SIDE;
    const char *verdict = late->len ? "no" : doubtful ? "perhaps" : "yes";
    g_string_append_printf(report->text,
                           "  peak: %d blocks; disk sides: %d\n  keeps up at %d pixels a second with %d "
                           "lines free: %s (%d blocks are safe)\n",
                           peak, sides, speed, free_lines, verdict, safe);
    json_object_update_new(report->figures,
                           json_pack("{si ss si si}", "disk_sides", sides, "keeps_up", verdict, "safe_blocks",
                                     safe, "free_lines", free_lines));
    json_t *counts = json_array();
    for (guint at = 0; at < asset->buffers->len; at++)
        json_array_append_new(counts, json_integer(asset_buffer(asset, at)->blocks));
    json_object_set_new(report->figures, "buffer_blocks", counts);
    return !late->len || fail(error,
                              "loading cannot keep up at %d pixels a second with %d lines free, which allows "
                              "%d blocks a buffer; simplify the art there, or scroll more slowly%s",
                              speed, free_lines, possible, late->str);
}

// `cycles` is 0 if the decoder has yet to run.
static bool report_decoder(const Asset *asset, int cycles, Report *report, GError **error)
{
    if (!cycles && !decoder_run(asset, &cycles, error))
        return false;
    if (!cycles) {
        g_string_append(report->text,
                        "  the decoder was not run, because 64tass was missing from this build\n");
        return true;
    }
    int tenths = (cycles + PAL_CYCLES_A_SECOND / 20) / (PAL_CYCLES_A_SECOND / 10);
    g_string_append_printf(report->text, "  decoder: %d cycles, or %d.%d s with the display off\n", cycles,
                           tenths / 10, tenths % 10);
    json_object_set_new(report->figures, "cycles", json_integer(cycles));
    return true;
}

static void report_characters(const Costs *costs, Report *report)
{
    g_string_append_printf(report->text, "  characters: %d\n", costs->characters);
    json_object_set_new(report->figures, "characters", json_integer(costs->characters));
}

static void report_overlay(int sprites, Report *report)
{
    if (!sprites)
        return;
    g_string_append_printf(report->text, "  sprites: %d\n", sprites);
    json_object_set_new(report->figures, "sprites", json_integer(sprites));
}

static bool report_sprites(const Asset *asset, Report *report, GError **error)
{
    SpriteLayout layout;
    if (!sprite_layout_read(asset, &layout, error))
        return false;
    g_string_append_printf(report->text, "  sprites: %d, and %d to a frame\n", layout.sprites, layout.pieces);
    json_object_update_new(report->figures,
                           json_pack("{si si}", "sprites", layout.sprites, "sprites_a_frame", layout.pieces));
    return true;
}

static void report_animation(const AnimationCosts *costs, Report *report)
{
    if (!costs->worst_cycles) {
        g_string_append(report->text,
                        "  the player was not run, because 64tass was missing from this build\n");
        return;
    }
    g_string_append_printf(report->text,
                           "  worst frame: %d, with %d cycles, for which a delay of %d is enough\n  every "
                           "frame fits its delay: ",
                           costs->worst_frame, costs->worst_cycles, costs->least_delay);
    if (costs->late_frames)
        g_string_append_printf(report->text, "no; %d %s not, from frame %d on\n", costs->late_frames,
                               costs->late_frames == 1 ? "does" : "do", costs->first_late_frame);
    else
        g_string_append(report->text, "yes\n");
    json_object_update_new(report->figures,
                           json_pack("{si si si sb}", "cycles", costs->worst_cycles, "worst_frame",
                                     costs->worst_frame, "least_delay", costs->least_delay, "fits_delays",
                                     !costs->late_frames));
}

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error)
{
    if (costs->characters)
        report_characters(costs, report);
    switch (asset_kind(asset)) {
    case KIND_STILL:
        report_overlay(still_layout_of(asset).overlay.sprites, report);
        return !asset->packer->codes_pixels || report_decoder(asset, costs->decoder_cycles, report, error);
    case KIND_STREAM:
        return check_loading(host, settings, asset, costs, report, error);
    case KIND_SPRITES:
        return report_sprites(asset, report, error);
    case KIND_ANIMATION:
        report_animation(&costs->animation, report);
        return true;
    default:
        return true;
    }
}
