// What `verify` says a layer costs, and its budgets.
#include "tools/amiga/commands.h"

#include "tools/amiga/compare.h"

enum {
    REFRESH_CYCLES = 4 // a line: HRM chapter 6, "Blitter Operations and System DMA"
};

static int count_tile_bytes(const Asset *asset)
{
    size_t bytes = 0;
    for (guint at = 0; at < asset->buffers->len; at++) {
        const Buffer *buffer = asset_buffer(asset, at);
        if (g_str_equal(buffer->name, "tiles") || g_str_has_prefix(buffer->name, "columns"))
            bytes += g_bytes_get_size(buffer->raw);
    }
    return (int)bytes;
}

static json_t *hundredths(double value)
{
    return json_real((double)(int64_t)(value * 100 + 0.5) / 100);
}

bool report_costs(const Host *host, const Settings *settings, const Asset *asset, const Costs *costs,
                  Report *report, GError **error)
{
    Usage usage = costs->worst;
    double lines = costs->layout.lines;
    double moving = MAX(costs->moving_frames, 1);
    double copper = usage.copper / lines;
    double blitter = (double)(BLIT_WORD_CYCLES * costs->blitted_words) / moving / lines;
    int worst_blitter = BLIT_WORD_CYCLES * costs->most_blitted_words;
    double worst_frame = (usage.copper + worst_blitter) / lines;
    int beam_lines = frame_lines(costs->layout.is_ntsc);
    int frame_cycles = LINE_CLOCKS * beam_lines + (costs->layout.is_ntsc ? beam_lines / 2 : 0);
    int refresh = REFRESH_CYCLES * beam_lines;
    int free_cycles =
        frame_cycles - refresh - usage.bitplanes - usage.sprites - usage.all_copper - worst_blitter;
    int chip_ram = costs->layout.chip_ram_bytes;
    bool has_writes = usage.least_slack != INT_MAX;

    GString *text = report->text;
    g_string_append_printf(text, "  Copper: %.2f cycles a line, %d on the worst\n", copper, usage.worst_line);
    if (costs->layout.period)
        g_string_append_printf(
            text, "  with the blitter: %.2f cycles a line, %.2f in the worst frame; %.1f blits a frame\n",
            copper + blitter, worst_frame, (double)costs->blits / moving);
    if (costs->layout.period)
        g_string_append_printf(
            text, "  the player, called on line %d: %.1f raster lines, %.1f in the worst frame\n",
            settings->call_line, costs->call_lines / moving, costs->most_call_lines);
    g_string_append_printf(
        text,
        "  DMA in the worst frame: refresh %d, planes %d, sprites %d, Copper %d, blitter %d; %d of %d free\n",
        refresh, usage.bitplanes, usage.sprites, usage.all_copper, worst_blitter, free_cycles, frame_cycles);
    g_string_append_printf(text, "  chip RAM: %d bytes; lists and sprites as the article counts them: %d\n",
                           chip_ram, costs->counted_bytes);
    GBytes *foreground = asset_find(asset, "foreground");
    if (foreground)
        g_string_append_printf(text, "  the foreground's planes: %zu bytes more\n",
                               g_bytes_get_size(foreground));
    if (has_writes)
        g_string_append_printf(text, "  least slack: %d px\n", usage.least_slack);
    json_object_update_new(report->figures,
                           json_pack("{so si so so so si si si si so}", "copper_cycles_per_line",
                                     hundredths(copper), "copper_cycles_worst_line", usage.worst_line,
                                     "blitter_cycles_per_line", hundredths(blitter), "cycles_per_line",
                                     hundredths(copper + blitter), "cycles_per_line_worst_frame",
                                     hundredths(worst_frame), "free_cycles", free_cycles, "chip_bytes",
                                     costs->counted_bytes, "chip_ram_bytes", chip_ram, "tile_bytes",
                                     count_tile_bytes(asset), "least_slack",
                                     has_writes ? json_integer(usage.least_slack) : json_null()));
    json_object_set_new(report->figures, "frame_lines_mean", hundredths(costs->call_lines / moving));
    json_object_set_new(report->figures, "frame_lines_worst", hundredths(costs->most_call_lines));

    int max_cycles = settings->max_cycles;
    int max_chip = settings->max_chip;
    if (free_cycles < 0)
        return fail(error, "the worst frame needs %d more cycles than it has", -free_cycles);
    if (worst_frame > max_cycles)
        return fail(error, "it takes %.2f cycles a line in its worst frame, and --max-cycles allows %d",
                    worst_frame, max_cycles);
    if (costs->most_call_lines > settings->max_lines)
        return fail(error, "the player takes %.2f raster lines in its worst frame, and --max-lines allows %d",
                    costs->most_call_lines, settings->max_lines);
    return chip_ram <= max_chip ||
           fail(error, "it needs %d bytes of chip RAM, and --max-chip allows %d", chip_ram, max_chip);
}
