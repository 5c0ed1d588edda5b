#include "tools/amiga/check.h"

#include "formats/manifest.h"
#include "tools/amiga/model/machine.h"

#include <string.h>

enum {
    FRAME_CYCLES = LINE_CLOCKS * FRAME_LINES,
    REFRESH_CYCLES = 4 * FRAME_LINES
};

const Option budget_options[] = {
    {"max-cycles", "N", "fail if the Copper and the blitter take more than N cycles on a mean line",
     .most = INT_MAX},
    {"max-chip", "BYTES", "fail if the layer needs more chip RAM", .most = INT_MAX},
    {0},
};

// The line of the window that should show, for a layer at `place` whose picture is scrolled by `position`.
static void expect_line(const Art *art, Rect place, int position, int y, int width, Ink *expected)
{
    bool has_art = y >= place.y && y < place.y + place.height;
    for (int x = 0; x < width && !(has_art && place.width == width); x++)
        expected[x] = art->clear;
    int from = (position % art->width + art->width) % art->width;
    for (int x = 0; has_art && x < place.width; x += art->width - from, from = 0)
        memcpy(expected + place.x + x, art_line(art, y - place.y) + from,
               (size_t)MIN(art->width - from, place.width - x) * sizeof(Ink));
}

static bool compare_frame(const Machine *machine, const Art *art, Rect place, GError **error)
{
    Rect window = machine->display.window;
    Ink expected[X_LIMIT] = {0};
    for (int y = 0; y < window.height; y++) {
        const Ink *shown = machine->shown + y * window.width;
        expect_line(art, place, machine->position, y, window.width, expected);
        if (memcmp(shown, expected, (size_t)window.width * sizeof(Ink)) == 0)
            continue;
        int x = 0;
        while (shown[x] == expected[x])
            x++;
        return fail(error,
                    "frame %d differs from the art: pixel %d,%d of the window shows %s$%03X, not %s$%03X",
                    machine->frames_done - 1, x, y, shown[x] & INK_CLEAR ? "COLOR00, " : "", shown[x] % INKS,
                    expected[x] & INK_CLEAR ? "COLOR00, " : "", expected[x] % INKS);
    }
    return true;
}

static bool find_place(const Asset *asset, const Machine *machine, const Art *art, Rect *place,
                       GError **error)
{
    Rect window = machine->display.window;
    int width = asset_constant(asset, "width", 0);
    int lines = asset_constant(asset, "lines", 0);
    if (art->width != width || art->height != lines)
        return fail(error, "it shows %dx%d pixels, and the art has %dx%d", width, lines, art->width,
                    art->height);
    int left = asset_constant(asset, "left", -1);
    int top = asset_constant(asset, "first_line", 0);
    int shown_width = machine->scroller ? window.width : width;
    if (left < 0 || left > window.width - shown_width || top < window.y ||
        top > window.y + window.height - lines ||
        (machine->scroller && machine->scroller->world_columns * SPRITE_WIDTH % width))
        return fail(error, "the asset is damaged: the layer does not fit its window or its columns");
    *place = (Rect){left, top - window.y, shown_width, lines};
    return true;
}

typedef struct {
    Usage usage; // of any frame; the slack is the least of all
    int frames;
    int moving_frames;
    int64_t blits, blitted_words;
    int most_blitted_words;
} Tally;

// The first frames of each lap pass every fine offset, and use every list.
static bool is_sampled(const Machine *machine, int frame)
{
    int step_frames = machine->scroller ? SPRITE_WIDTH / 2 * machine->scroller->period : 1;
    return frame % MAX(machine->frames / 2, 1) < 3 * step_frames || frame % (step_frames + 1) == 0;
}

static void add_frame(Tally *tally, const Machine *machine)
{
    int slack = MIN(tally->usage.least_slack, machine->amiga.usage.least_slack);
    if (machine->amiga.usage.copper >= tally->usage.copper)
        tally->usage = machine->amiga.usage;
    tally->usage.least_slack = slack;
    tally->frames++;
    const Scroller *scroller = machine->scroller;
    if (scroller && scroller->direction) {
        tally->moving_frames++;
        tally->blits += scroller->blits;
        tally->blitted_words += scroller->blitted_words;
        tally->most_blitted_words = MAX(tally->most_blitted_words, scroller->blitted_words);
    }
}

static bool play_against_art(const Asset *asset, Machine *machine, const Art *art, bool is_brief,
                             Tally *tally, GError **error)
{
    Rect place;
    if (!find_place(asset, machine, art, &place, error))
        return false;
    *tally = (Tally){.usage.least_slack = INT_MAX};
    // A still layer's second frame begins with what its first left in the channels.
    for (int frame = 0; frame < MAX(machine->frames, 2); frame++) {
        machine_advance(machine);
        if (is_brief && !is_sampled(machine, frame))
            continue;
        if (!machine_show(machine, error) || !compare_frame(machine, art, place, error))
            return false;
        add_frame(tally, machine);
    }
    int margin = asset_constant(asset, "margin", 0);
    if (tally->usage.least_slack < margin)
        return fail(error, "a write has only %d px of slack, and the margin is %d", tally->usage.least_slack,
                    margin);
    return true;
}

bool check_briefly(const Asset *asset, const Art *art, GError **error)
{
    Tally tally;
    g_autoptr(Machine) machine = machine_new(asset, false, error);
    return machine && play_against_art(asset, machine, art, true, &tally, error);
}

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

static bool report(const Job *job, const Asset *asset, const Machine *machine, const Tally *tally,
                   Findings *findings, GError **error)
{
    Usage usage = tally->usage;
    double lines = asset_constant(asset, "lines", 1);
    double moving = MAX(tally->moving_frames, 1);
    double copper = usage.copper / lines;
    double blitter = (double)(BLIT_WORD_CYCLES * tally->blitted_words) / moving / lines;
    int worst_blitter = BLIT_WORD_CYCLES * tally->most_blitted_words;
    int free_cycles =
        FRAME_CYCLES - REFRESH_CYCLES - usage.bitplanes - usage.sprites - usage.all_copper - worst_blitter;
    int chip_ram = asset_constant(asset, "chip_ram_bytes", 0);
    bool has_writes = usage.least_slack != INT_MAX;

    GString *text = findings->text;
    g_string_append_printf(text, "  Copper: %.2f cycles a line, %d on the worst\n", copper, usage.worst_line);
    if (machine->scroller)
        g_string_append_printf(
            text, "  with the blitter: %.2f cycles a line, %.2f in the worst frame; %.1f blits a frame\n",
            copper + blitter, copper + worst_blitter / lines, (double)tally->blits / moving);
    g_string_append_printf(
        text,
        "  DMA in the worst frame: refresh %d, planes %d, sprites %d, Copper %d, blitter %d; %d of %d free\n",
        REFRESH_CYCLES, usage.bitplanes, usage.sprites, usage.all_copper, worst_blitter, free_cycles,
        FRAME_CYCLES);
    g_string_append_printf(text, "  chip RAM: %d bytes; lists and sprites as the article counts them: %d\n",
                           chip_ram, machine->counted_bytes);
    if (has_writes)
        g_string_append_printf(text, "  least slack: %d px\n", usage.least_slack);
    json_object_update_new(findings->figures,
                           json_pack("{so si so so so si si si si so}", "copper_cycles_per_line",
                                     hundredths(copper), "copper_cycles_worst_line", usage.worst_line,
                                     "blitter_cycles_per_line", hundredths(blitter), "cycles_per_line",
                                     hundredths(copper + blitter), "cycles_per_line_worst_frame",
                                     hundredths(copper + worst_blitter / lines), "free_cycles", free_cycles,
                                     "chip_bytes", machine->counted_bytes, "chip_ram_bytes", chip_ram,
                                     "tile_bytes", count_tile_bytes(asset), "least_slack",
                                     has_writes ? json_integer(usage.least_slack) : json_null()));

    int max_cycles = settings_number(job->settings, "max-cycles", INT_MAX);
    int max_chip = settings_number(job->settings, "max-chip", INT_MAX);
    if (free_cycles < 0)
        return fail(error, "the worst frame needs %d more cycles than it has", -free_cycles);
    if (copper + blitter > max_cycles)
        return fail(error, "it takes %.2f cycles a line, and --max-cycles allows %d", copper + blitter,
                    max_cycles);
    return chip_ram <= max_chip ||
           fail(error, "it needs %d bytes of chip RAM, and --max-chip allows %d", chip_ram, max_chip);
}

bool layer_check(Job *job, const Asset *asset, Findings *findings, GError **error)
{
    g_autofree char *path = job_source(job, asset, error);
    Reading reading = reading_of(job->settings, asset);
    size_t said = job->messages->len;
    g_autoptr(Art) art = path ? art_read(job, path, &reading, error) : NULL;
    g_autoptr(Machine) machine = art ? machine_new(asset, false, error) : NULL;
    Tally tally;
    if (!machine || !play_against_art(asset, machine, art, false, &tally, error))
        return false;
    g_string_truncate(job->messages, said); // what was assumed about the art has proved right
    findings->frames = machine->frames;
    return report(job, asset, machine, &tally, findings, error);
}
