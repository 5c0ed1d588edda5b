#include "tools/c64/compare/animation.h"

#include "lib/mos6502.h"
#include "tools/c64/animator.h"
#include "tools/c64/compare/picture.h"
#include "tools/c64/model/animation.h"
#include "tools/c64/players.h"
#include "tools/c64/scroller.h"

#include <string.h>

// Where the player is run, and what its header promises.
enum {
    BUFFER = 0x400,
    SCREEN = BUFFER + MAX_ANIMATION_BYTES,
    BITMAP = 0xe000,
    ZERO_PAGE_BYTES = 16,
    STACK_END = 0x200,
    STACK_BYTES = 7
};

// Christian Bauer's VIC-II article (vic-ii.txt, 1996), sections 3.4 and 3.5.
enum {
    BAD_LINE_CYCLES = 25 * 43,
    PICTURE_LINES = 256 - 48, // between the two on which player/show.asm acts
    INTERRUPT_CYCLES = 100    // its own, in each video frame
};

// How long drawing may take, if the frame is to be seen whole before its time is up.
static int cycles_within(int delay, bool is_for_ntsc)
{
    int line_cycles = is_for_ntsc ? 65 : 63;
    int lines = is_for_ntsc ? 263 : 312;
    return (delay * lines - PICTURE_LINES) * line_cycles - (delay - 1) * BAD_LINE_CYCLES -
           delay * INTERRUPT_CYCLES;
}

static Cpu *player_new(const Projector *projector)
{
    Cpu *cpu = g_new(Cpu, 1);
    cpu_init(cpu);
    g_autoptr(GBytes) code = animator_code(&projector->layout, BUFFER, BITMAP, SCREEN);
    GBytes *buffer = asset_buffer(projector->asset, 0)->raw;
    cpu_load(cpu, ANIMATOR_START, g_bytes_get_data(code, NULL), g_bytes_get_size(code), MAY_READ | MAY_WRITE);
    cpu_load(cpu, BUFFER, g_bytes_get_data(buffer, NULL), g_bytes_get_size(buffer), MAY_READ);
    cpu_allow(cpu, PLAYER_ZERO_PAGE, PLAYER_ZERO_PAGE + ZERO_PAGE_BYTES, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, STACK_END - STACK_BYTES, STACK_END, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, BITMAP, BITMAP + C64_BITMAP_BYTES, MAY_WRITE);
    cpu_allow(cpu, SCREEN, SCREEN + C64_SCREEN_CELLS, MAY_WRITE);
    cpu_allow(cpu, COLOUR_RAM, COLOUR_RAM + C64_SCREEN_CELLS, MAY_WRITE);
    return cpu;
}

static bool player_follows(Cpu *cpu, int entry, const Projector *projector, GError **error)
{
    return cpu_call(cpu, entry, error) &&
           ((cpu->a == projector->delay &&
             memcmp(cpu->memory + BITMAP, projector->bitmap, C64_BITMAP_BYTES) == 0 &&
             memcmp(cpu->memory + SCREEN, projector->screen, C64_SCREEN_CELLS) == 0 &&
             memcmp(cpu->memory + COLOUR_RAM, projector->colour, C64_SCREEN_CELLS) == 0) ||
            fail(error, "the 6502's player does not draw what the model does"));
}

static void count_cycles(const Projector *projector, int frame, int cycles, AnimationCosts *costs)
{
    int allowed = cycles_within(projector->delay, projector->layout.is_for_ntsc);
    if (cycles > costs->worst_cycles) {
        costs->worst_cycles = cycles;
        costs->worst_frame = frame;
    }
    if (cycles > allowed)
        costs->first_late_frame = costs->late_frames++ ? MIN(costs->first_late_frame, frame) : frame;
    while (cycles > cycles_within(costs->least_delay, projector->layout.is_for_ntsc))
        costs->least_delay++;
}

static bool compare_frame(Projector *projector, const Artwork *artwork, int frame, GError **error)
{
    Rect area = {0, frame * C64_HEIGHT, C64_WIDTH, C64_HEIGHT};
    g_autoptr(Image) art =
        image_resample(artwork_picture(artwork, 0)->indexed, area, area.width, area.height, error);
    g_autoptr(Image) shown =
        art && projector_step(projector, error) ? projector_show(projector, error) : NULL;
    if (!shown)
        return false;
    art->origin = image_area(art);
    return compare_pixels(shown, art, error) && compare_delay(projector->delay, artwork, frame, error);
}

// A cell's bytes are all drawn together, so every time round is like the second. That is where the second
// frame's cycles are counted, since they include going back.
static bool compare_frames(Projector *projector, const Artwork *artwork, AnimationCosts *costs,
                           GError **error)
{
    g_autofree Cpu *cpu = animator_player_size ? player_new(projector) : NULL;
    int frames = projector->layout.frames;
    for (int step = 0; step <= frames + 1; step++) {
        if (!compare_frame(projector, artwork, step % frames, error) ||
            (cpu && !player_follows(cpu, step ? ANIMATOR_STEP : ANIMATOR_INIT, projector, error))) {
            g_prefix_error(error, "frame %d%s: ", step % frames, step < frames ? "" : ", the second time");
            return false;
        }
        if (cpu && step > 1)
            count_cycles(projector, step % frames, cpu->cycles, costs);
    }
    return true;
}

bool animation_compare(const Settings *settings, const Artwork *artwork, const Asset *asset,
                       AnimationCosts *costs, int *characters, GError **error)
{
    g_autofree Projector *projector = projector_new(asset, error);
    if (!projector)
        return false;
    const AnimationLayout *layout = &projector->layout;
    if (layout->frames != (int)artwork->delays->len)
        return fail(error, "it has %d frames, and the art has %u", layout->frames, artwork->delays->len);
    if ((layout->is_of_characters && !compare_set(asset, &layout->characters, artwork, error)) ||
        !compare_frames(projector, artwork, costs, error) ||
        !compare_border(layout->is_of_characters ? layout->characters.border : layout->bitmap.border,
                        settings, artwork, error))
        return false;
    *characters = code_set_count(&projector->fetched);
    return true;
}
