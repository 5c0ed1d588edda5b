// The script is 6502 code. All of memory from player/show.asm on is packed as one, and follows
// player/unpack_show.asm.
#include "tools/c64/outputs/show.h"

#include "cli/outputs.h"
#include "formats/bytes.h"
#include "tools/c64/artwork.h"
#include "tools/c64/players.h"

// As player/show.asm has them.
enum {
    SHOW_START = 0x200,
    SHOW_WAIT = 0x203,
    SHOW_FILL_COLOUR_RAM = 0x206,
    SHOW_PLAY_ADDRESS = 0x20a,
    SHOW_INIT_ADDRESS = 0x20d,
    SHOW_SCRIPT_ADDRESS = 0x210,
    SHOW_SONG = 0x212,
    SHOW_END = 0xfff0 // the vectors, and a margin for unpacking in place
};

enum {
    LDA_IMMEDIATE = 0xa9,
    STA_ABSOLUTE = 0x8d,
    JSR = 0x20,
    JMP = 0x4c
};

enum {
    UNPACKER_START = 2061,
    MOST_UNPACKING_CYCLES = 20000000
};

struct Show {
    Memory memory;
    const Tune *tune;
    GByteArray *script;
    int loop; // a place in that, or -1
    bool is_full;
};

bool show_is_built(const Job *job, const Output *output, const Asset *asset, GError **error)
{
    return output_check_player(output, show_player_size, "64tass", error);
}

static int fill(Show *show, int address, const void *bytes, int size)
{
    show->is_full |= !address;
    if (address && bytes)
        memcpy(show->memory.bytes + address, bytes, (size_t)size);
    return address;
}

int show_load(Show *show, const void *bytes, int size, int alignment)
{
    return fill(show, memory_take(&show->memory, size, alignment, FREE_START, SHOW_END), bytes, size);
}

void show_load_at(Show *show, int address, const void *bytes, int size)
{
    fill(show, memory_take(&show->memory, size, 1, address, address + size), bytes, size);
}

Show *show_new(const Job *job)
{
    Show *show = g_new0(Show, 1);
    const Tune *tune = show->tune = job->artwork->tune;
    show->script = g_byte_array_new();
    show->loop = -1;
    memset(show->memory.is_taken + IO_START, true, IO_END - IO_START);
    show_load_at(show, SHOW_START, show_player + 2, (int)show_player_size - 2);
    if (!tune)
        return show;
    show_load_at(show, tune->start, NULL, tune->end - tune->start);
    fill(show, tune->sid.address, g_bytes_get_data(tune->sid.code, NULL),
         (int)g_bytes_get_size(tune->sid.code));
    write_le(show->memory.bytes + SHOW_PLAY_ADDRESS, 2, (uint32_t)tune->sid.play);
    write_le(show->memory.bytes + SHOW_INIT_ADDRESS, 2, (uint32_t)tune->sid.init);
    show->memory.bytes[SHOW_SONG] = (uint8_t)tune->sid.song;
    return show;
}

// In the first and the third bank the VIC-II sees the character ROM from $1000 to $1FFF.
static int take_in_bank(Memory *memory, int bank, int size, int alignment)
{
    int start = MAX(bank, FREE_START);
    int end = MIN(bank + BANK_BYTES, SHOW_END);
    if (bank & BANK_BYTES)
        return memory_take(memory, size, alignment, start, end);
    int address = memory_take(memory, size, alignment, start, bank + 0x1000);
    return address ? address : memory_take(memory, size, alignment, bank + 0x2000, end);
}

Video show_load_video(Show *show, const void *graphics, int size, int alignment, const uint8_t *screen)
{
    g_autofree Memory *before = g_memdup2(&show->memory, sizeof *before);
    Video video = {0};
    // Sprites leave screen RAM more room if they follow it, and a bitmap if it goes first.
    bool is_screen_first = alignment < SET_ALIGNMENT;
    for (int bank = 0; bank < MEMORY_BYTES && !(video.graphics && video.screen); bank += BANK_BYTES) {
        show->memory = *before;
        video.screen = is_screen_first ? take_in_bank(&show->memory, bank, 0x400, SET_ALIGNMENT) : 0;
        video.graphics = take_in_bank(&show->memory, bank, size, alignment);
        video.screen =
            is_screen_first ? video.screen : take_in_bank(&show->memory, bank, 0x400, SET_ALIGNMENT);
    }
    fill(show, video.graphics, graphics, size);
    fill(show, video.screen, screen, C64_SCREEN_CELLS);
    return video;
}

static void add_load(Show *show, int value)
{
    g_byte_array_append(show->script, (uint8_t[]){LDA_IMMEDIATE, (uint8_t)value}, 2);
}

static void add_absolute(Show *show, uint8_t opcode, int address)
{
    g_byte_array_append(show->script, (uint8_t[]){opcode, (uint8_t)address, (uint8_t)(address >> 8)}, 3);
}

void show_poke(Show *show, int address, int value)
{
    add_load(show, value);
    add_absolute(show, STA_ABSOLUTE, address);
}

void show_call(Show *show, int address)
{
    add_absolute(show, JSR, address);
}

void show_select(Show *show, Video video)
{
    show_poke(show, 0xdd00, 0x97 - video.screen / BANK_BYTES);
    show_poke(show, 0xd018, video.screen % BANK_BYTES >> 6 | video.graphics % BANK_BYTES >> 10);
}

void show_fill_colour_ram(Show *show, const uint8_t *colours)
{
    add_load(show, show_load(show, colours, C64_SCREEN_CELLS, 0x100) >> 8);
    show_call(show, SHOW_FILL_COLOUR_RAM);
}

void show_wait(Show *show, int frames)
{
    if (frames != WAIT_AS_RETURNED)
        add_load(show, frames);
    show_call(show, SHOW_WAIT);
}

static void display(Show *show, int d011_bits, bool mcm, const uint8_t *registers, int count, int border)
{
    show_wait(show, 1);
    show_poke(show, 0xd020, border);
    for (int at = 0; at < count; at++)
        show_poke(show, 0xd021 + at, registers[at]);
    show_poke(show, D016, D016_USUAL | (mcm ? D016_MCM : 0));
    show_poke(show, 0xd011, 0x1b | d011_bits);
}

void show_display_bitmap(Show *show, const BitmapMode *mode, int background, int border)
{
    display(show, 0x20, mode->mcm, &(uint8_t){(uint8_t)background}, mode->has_background, border);
}

void show_display_characters(Show *show, const CharacterMode *mode, const uint8_t *registers, int border)
{
    display(show, mode->ecm ? 0x40 : 0, mode->mcm, registers, mode->registers, border);
}

void show_begin_loop(Show *show)
{
    show->loop = (int)show->script->len;
}

static void load_script(Show *show)
{
    int loop = show->loop < 0 ? (int)show->script->len : show->loop;
    int address = show_load(show, NULL, (int)show->script->len + 3, 1);
    add_absolute(show, JMP, address + loop);
    fill(show, address, show->script->data, (int)show->script->len);
    write_le(show->memory.bytes + SHOW_SCRIPT_ADDRESS, 2, (uint32_t)address);
}

// The unpacker moves the packed bytes to the top of memory, and they must stay ahead of what they become.
static bool unpacks_whole(GBytes *program, GBytes *plain)
{
    size_t size = g_bytes_get_size(program) - 2;
    if (LOAD_ADDRESS + size > LOAD_END)
        return false;
    g_autofree Cpu *cpu = g_new(Cpu, 1);
    cpu_init(cpu);
    cpu_allow(cpu, 0, MEMORY_BYTES, MAY_READ | MAY_WRITE);
    memcpy(cpu->memory + LOAD_ADDRESS, (const uint8_t *)g_bytes_get_data(program, NULL) + 2, size);
    for (cpu->pc = UNPACKER_START; cpu->pc != SHOW_START;) {
        cpu_fetch(cpu);
        if (!cpu_execute(cpu, NULL) || cpu->cycles > MOST_UNPACKING_CYCLES)
            return false;
    }
    return memcmp(cpu->memory + SHOW_START, g_bytes_get_data(plain, NULL), g_bytes_get_size(plain)) == 0;
}

static GBytes *with_unpacker(GBytes *packed)
{
    GByteArray *program = PLAYER(unpack_show);
    write_le(program->data + program->len - 2, 2, (uint32_t)g_bytes_get_size(packed));
    append_bytes(program, packed);
    return g_byte_array_free_to_bytes(program);
}

GBytes *show_finish(Show *finished, const Asset *asset, const char *remedy, GError **error)
{
    g_autofree Show *show = finished;
    load_script(show);
    g_byte_array_unref(show->script);
    g_autoptr(GBytes) plain =
        g_bytes_new(show->memory.bytes + SHOW_START, (size_t)show->memory.end - SHOW_START);
    g_autoptr(GBytes) packed = asset_pack_like(asset, &zx0_packer, plain, error);
    if (!packed)
        return NULL;
    g_autoptr(GBytes) program = with_unpacker(packed);
    if (!show->is_full && unpacks_whole(program, plain))
        return g_steal_pointer(&program);
    if (show->tune)
        return fail_null(
            error, "a .prg has no room for it beside the tune at $%04x-$%04x; export that for $1000%s%s",
            show->tune->start, show->tune->end - 1, remedy ? ", or " : "", remedy ? remedy : "");
    return fail_null(error, "a .prg has no room for it%s%s", remedy ? "; " : "", remedy ? remedy : "");
}
