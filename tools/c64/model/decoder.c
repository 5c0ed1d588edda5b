#include "tools/c64/model/decoder.h"

#include "formats/bytes.h"
#include "lib/mos6502.h"
#include "lib/pack/pixel/pixel.h"
#include "tools/c64/layout.h"
#include "tools/c64/players.h"

// As player/decoder.asm places things. The packed data follows the picture.
enum {
    ZERO_PAGE = 0x40,
    STACK_END = 0x200,
    DECODER = 0x200,
    WORK = 0x1000,
    PICTURE = 0x5000,
    MOST_CYCLES_A_ROW = 10000000, // every colour refused for every pixel would take 7,000,000
    LEFT_OVER = 0xa5              // in memory that the decoder must not count on
};

// What each decoder's header promises.
typedef struct {
    const unsigned char *program;
    size_t size;
    int zero_page_bytes, stack_bytes, work_bytes;
} Decoder;

static void set_up(Cpu *cpu, const Decoder *decoder, const StillLayout *layout, GBytes *packed, int source)
{
    const C64Layout *parts = &layout->parts;
    cpu_init(cpu);
    cpu->most_cycles = MOST_CYCLES_A_ROW * layout->rows;
    memset(cpu->memory, LEFT_OVER, sizeof cpu->memory);
    cpu_load(cpu, DECODER, decoder->program + 2, decoder->size - 2, MAY_READ);
    cpu_load(cpu, source, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), MAY_READ);
    cpu_allow(cpu, ZERO_PAGE, ZERO_PAGE + decoder->zero_page_bytes, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, STACK_END - decoder->stack_bytes, STACK_END, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, WORK, WORK + decoder->work_bytes, MAY_READ | MAY_WRITE);
    // Colour RAM has no high nibbles to read back, and a bitmap may lie under a ROM.
    cpu_allow(cpu, PICTURE, source, MAY_WRITE);
    cpu_allow(cpu, PICTURE + parts->screen, PICTURE + parts->screen + layout->rows * layout->columns,
              MAY_READ | MAY_WRITE);
    const int pointers[] = {source, PICTURE + parts->bitmap, PICTURE + parts->screen,
                            layout->mode->has_colour_ram ? PICTURE + parts->colour : 0};
    for (size_t at = 0; at < G_N_ELEMENTS(pointers); at++)
        write_le(cpu->memory + ZERO_PAGE + 2 * at, 2, (uint32_t)pointers[at]);
}

bool decoder_run(const Asset *asset, int *cycles, GError **error)
{
    Decoder decoder = asset->packer == &pixel_packer
                          ? (Decoder){unpixel_player, unpixel_player_size, 37, 3, 0x3c00}
                          : (Decoder){unpixel_quick_player, unpixel_quick_player_size, 22, 9, 0x900};
    StillLayout layout;
    if (!still_layout_read(asset, &layout, error))
        return false;
    const Buffer *buffer = asset_buffer(asset, 0);
    int source = PICTURE + layout.parts.size;
    if (layout.columns != PIXEL_COLUMNS || layout.parts.by_columns)
        return fail(error, "the asset is damaged: its layout is not one that %s packs", asset->packer->name);
    if (g_bytes_get_size(buffer->packed) > (size_t)(MEMORY_BYTES - 1 - source))
        return fail(error, "the packed data does not fit in a C64 beside its picture");
    *cycles = 0;
    if (decoder.size == 0)
        return true;

    g_autofree Cpu *cpu = g_new(Cpu, 1);
    set_up(cpu, &decoder, &layout, buffer->packed, source);
    if (!cpu_call(cpu, DECODER, error))
        return false;
    if (layout.mode->has_background)
        cpu->memory[PICTURE + layout.parts.background] = cpu->a;
    if (cpu->negative == layout.mode->has_background ||
        memcmp(cpu->memory + PICTURE, g_bytes_get_data(buffer->raw, NULL), (size_t)layout.parts.size) != 0)
        return fail(error, "the 6502's decoder does not make the same picture of the packed data");
    *cycles = cpu->cycles;
    return true;
}
