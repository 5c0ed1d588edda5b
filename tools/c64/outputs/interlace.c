#include "tools/c64/commands.h"

#include "tools/c64/interlace.h"
#include "tools/c64/outputs/show.h"
#include "tools/c64/outputs/viewer.h"

// Where the frames have a part each, the second follows the first.
static GBytes *part_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    InterlaceLayout layout;
    if (!interlace_layout_read(asset, &layout, error))
        return NULL;
    const C64Layout *parts = &layout.first.parts;
    const int starts[] = {parts->bitmap, parts->screen, parts->colour, parts->background, parts->size};
    const int *start = starts + *(const int *)output->kind->detail;
    return g_bytes_new_from_bytes(asset_buffer(asset, 0)->raw, (size_t)start[0],
                                  (size_t)(start[1] - start[0]));
}

static bool program_accepts(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    StillLayout layout = still_layout_of(asset);
    return show_is_built(job, output, asset, error) &&
           viewer_check_screen(".prg", layout.columns, layout.rows, error);
}

static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    InterlaceLayout layout;
    if (!interlace_layout_read(asset, &layout, error))
        return NULL;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    Show *show = show_new(job);
    Video videos[2];
    for (int frame = 0; frame < 2; frame++) {
        const C64Layout *parts = interlace_parts(&layout, frame);
        videos[frame] = show_load_video(show, buffer + parts->bitmap, C64_BITMAP_BYTES, BITMAP_ALIGNMENT,
                                        buffer + parts->screen);
    }
    show_fill_colour_ram(show, buffer + layout.second.colour);
    show_display_bitmap(show, layout.first.mode, layout.first.background, layout.first.border);
    show_begin_loop(show);
    for (int frame = 0; frame < 2; frame++) {
        show_select(show, videos[frame]);
        show_poke(show, D016, D016_USUAL | D016_MCM | frame * layout.shift);
        show_wait(show, 1);
    }
    return show_finish(show, asset, NULL, error);
}

#define PART(number) part_make, .detail = &(const int){number}, .packable = true

const OutputKind interlace_outputs[] = {
    {"map", "both bitmaps", PART(0)},
    {"scr", "both screens", PART(1)},
    {"col", "colour RAM", PART(2)},
    {"bgc", "the background colour", PART(3)},
    {"prg", "a program that shows the picture", program_make, program_accepts, .address_bytes = 2,
     .packable = true},
    {0},
};
