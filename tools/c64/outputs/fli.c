#include "tools/c64/commands.h"

#include "tools/c64/fli.h"
#include "tools/c64/outputs/show.h"
#include "tools/c64/players.h"

// As player/fli_entry.asm has them.
enum {
    SCREENS = 0x4000,
    SCREEN_STEP = 0x400,
    BITMAP = 0x6000,
    SHOW_FLI = 0x8000,
    BACKGROUNDS = 0x8f00,
    TUNE_LINE = 252
};

static GBytes *file_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    const FliBitmap *bitmap = fli_of(asset, error);
    return bitmap ? fli_file_write(bitmap) : NULL;
}

static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    const FliBitmap *bitmap = fli_of(asset, error);
    if (!bitmap)
        return NULL;
    Show *show = show_new(job);
    for (int line = 0; line < FLI_SCREENS; line++)
        show_load_at(show, SCREENS + line * SCREEN_STEP, bitmap->screens[line], C64_SCREEN_CELLS);
    show_load_at(show, BITMAP, bitmap->bitmap, C64_BITMAP_BYTES);
    show_load_at(show, SHOW_FLI, fli_player + 2, (int)fli_player_size - 2);
    show_load_at(show, BACKGROUNDS, bitmap->backgrounds, C64_HEIGHT);
    show_fill_colour_ram(show, bitmap->colour);
    show_select(show, (Video){BITMAP, SCREENS});
    show_poke(show, D016, D016_USUAL | D016_MCM);
    show_poke(show, 0xd020, 0);
    show_poke(show, 0xd012, TUNE_LINE);
    show_begin_loop(show);
    show_call(show, SHOW_FLI);
    return show_finish(show, asset, NULL, error);
}

const OutputKind fli_outputs[] = {
    {"fli", "FLI Graph", file_make, .address_bytes = 2, .packable = true},
    {"prg", "a program that shows the picture", program_make, show_is_built, .address_bytes = 2,
     .packable = true},
    {0},
};
