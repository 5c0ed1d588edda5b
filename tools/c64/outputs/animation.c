#include "tools/c64/commands.h"

#include "tools/c64/animator.h"
#include "tools/c64/outputs/show.h"

// The buffer goes on a page's boundary, as it does when the player's cycles are counted.
static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    AnimationLayout layout;
    if (!animation_layout_read(asset, &layout, error))
        return NULL;
    size_t size;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, &size);
    const CharacterLayout *characters = &layout.characters;
    Show *show = show_new(job);
    int address = show_load(show, buffer, (int)size, 0x100);
    Video video = layout.is_of_characters
                      ? show_load_video(show, character_set_of(asset, characters),
                                        GLYPH_BYTES * characters->characters, SET_ALIGNMENT, NULL)
                      : show_load_video(show, NULL, C64_BITMAP_BYTES, BITMAP_ALIGNMENT, NULL);
    g_autoptr(GBytes) code = animator_code(&layout, address, video.graphics, video.screen);
    show_load_at(show, ANIMATOR_START, g_bytes_get_data(code, NULL), (int)g_bytes_get_size(code));
    show_select(show, video);
    show_call(show, ANIMATOR_INIT);
    if (layout.is_of_characters)
        show_display_characters(show, characters->mode, characters->colours, characters->border);
    else
        show_display_bitmap(show, layout.bitmap.mode, layout.bitmap.background, layout.bitmap.border);
    show_wait(show, buffer[layout.steps]);
    show_begin_loop(show);
    show_call(show, ANIMATOR_STEP);
    show_wait(show, WAIT_AS_RETURNED);
    return show_finish(show, asset, "take some frames with --frames", error);
}

const OutputKind animation_outputs[] = {
    {"bin", "the cells, the registers and the steps", first_buffer_make, .packable = true},
    {"prg", "a program that plays it", program_make, show_is_built, .address_bytes = 2, .packable = true},
    {0},
};
