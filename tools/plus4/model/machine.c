#include "tools/plus4/model/machine.h"

#include "formats/bytes.h"
#include "tools/plus4/palette.h"
#include "tools/plus4/players.h"

enum {
    STACK_END = 0x200,
    STACK_BYTES = 8,
    CHARSET_BYTES = 0x800
};

static bool damaged(const char *cause, GError **error)
{
    return fail(error, "the asset is damaged: %s", cause);
}

static bool read_layout(Machine *machine, const Asset *asset, GError **error)
{
    machine->width = asset_constant(asset, "width", 0);
    machine->height = asset_constant(asset, "height", 0);
    machine->multicolour = asset_constant(asset, "multicolour", 0);
    machine->row_test = asset_constant(asset, "row_test", 0);
    int address = asset_constant(asset, "address", 0);
    machine->compiled = address;
    machine->address = address ? address : BANK_ADDRESS;
    if (machine->width < 1 || machine->width > MAX_CELL_SIDE || machine->height < 1 ||
        machine->height > MAX_CELL_SIDE || asset->palette_size != TED_COLOURS)
        return damaged("its frames or its palette have no possible size", error);
    if (machine->address % PAGE || machine->address < BANK_ADDRESS || machine->address >= BANK_END)
        return damaged("its address is not that of a page that is free", error);
    machine->ted =
        (Ted){TED_CHARACTER_MODE | (machine->multicolour ? TED_MULTICOLOUR_MODE : 0),
              CHARSET_ADDRESS / PAGE,
              MATRIX_ADDRESS / PAGE,
              {(uint8_t)asset_constant(asset, "background", 0), (uint8_t)asset_constant(asset, "colour1", 0),
               (uint8_t)asset_constant(asset, "colour2", 0)}};
    memset(machine->cpu.memory + MATRIX_ADDRESS, asset_constant(asset, "attribute", 0), SCREEN_CELLS);
    return true;
}

static bool load_bank(Machine *machine, GBytes *bank, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(bank, &size);
    if (size < HEADER_BYTES || size > (size_t)(BANK_END - machine->address))
        return damaged("a bank is too short, or does not fit in memory", error);
    machine->size = (int)size;
    machine->frames = bytes[HEADER_FRAMES];
    if (!machine->frames || list_offset(LISTS, machine->frames) > machine->size ||
        bytes[HEADER_HEIGHT] != machine->height || bytes[HEADER_ROWS] != span_of(machine->height, 1) ||
        bytes[HEADER_COLUMNS] != span_of(machine->width, 1 + machine->multicolour))
        return damaged("a bank's header does not fit the manifest", error);
    memcpy(machine->cpu.memory + machine->address, bytes, size);
    cpu_allow(&machine->cpu, machine->address, machine->address + machine->size, MAY_READ);
    return true;
}

static bool load_routine(Machine *machine, GError **error)
{
    const uint8_t *program = machine->row_test ? row_test_player : flags_player;
    int size = (int)(machine->row_test ? row_test_player_size : flags_player_size) - 2;
    machine->has_routine = size > 0;
    if (!machine->has_routine)
        return !machine->compiled ||
               fail(error,
                    "this build cannot run compiled frames, because 64tass was missing when it was built");
    Cpu *cpu = &machine->cpu;
    memcpy(cpu->memory + PLAYER_ADDRESS, program + 2, (size_t)size);
    cpu_allow(cpu, PLAYER_ADDRESS, PLAYER_ADDRESS + size, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, ZERO_PAGE_START, machine->compiled ? ZERO_PAGE_END : ZERO_PAGE_LINES,
              MAY_READ | MAY_WRITE);
    cpu_allow(cpu, STACK_END - STACK_BYTES, STACK_END, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, CODES_ADDRESS, CODES_ADDRESS + SCREEN_CELLS, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, machine->compiled ? CACHE_ADDRESS : WORK_ADDRESS, WORK_END, MAY_READ | MAY_WRITE);
    return true;
}

Machine *machine_new(const Asset *asset, guint bank, GError **error)
{
    if (bank >= asset->buffers->len)
        return fail_null(error, "the asset is damaged: it has no bank");
    g_autoptr(Machine) machine = g_new0(Machine, 1);
    cpu_init(&machine->cpu);
    bool loaded = read_layout(machine, asset, error) &&
                  load_bank(machine, asset_buffer(asset, bank)->raw, error) && load_routine(machine, error);
    return loaded ? g_steal_pointer(&machine) : NULL;
}

static bool call(Machine *machine, Routine routine, int a, GError **error)
{
    Cpu *cpu = &machine->cpu;
    cpu->a = (uint8_t)a;
    cpu->x = 0;
    return !machine->has_routine ||
           cpu_call(cpu, (int)read_le(cpu->memory + PLAYER_ENTRIES + 2 * (int)routine, 2), error);
}

bool machine_start(Machine *machine, const uint8_t *glyphs, int count, const uint8_t *codes, GError **error)
{
    memcpy(machine->cpu.memory + CHARSET_ADDRESS, glyphs, (size_t)count * 8);
    memcpy(machine->cpu.memory + CODES_ADDRESS, codes, SCREEN_CELLS);
    memcpy(machine->background, codes, SCREEN_CELLS);
    return machine_set_spares(machine, FIRST_SPARE, error) &&
           call(machine, ROUTINE_USE, machine->address / PAGE, error) &&
           (!machine->compiled || call(machine, ROUTINE_CACHE, 0, error));
}

bool machine_set_spares(Machine *machine, int first, GError **error)
{
    machine->next_spare = first;
    cpu_allow(&machine->cpu, CHARSET_ADDRESS, CHARSET_ADDRESS + 8 * first, MAY_READ);
    cpu_allow(&machine->cpu, CHARSET_ADDRESS + 8 * first, CHARSET_ADDRESS + CHARSET_BYTES,
              MAY_READ | MAY_WRITE);
    return call(machine, ROUTINE_INIT, first, error);
}

bool machine_draw(Machine *machine, int frame, int x, int y, GError **error)
{
    if (!machine->has_routine)
        return machine_read_tables(machine, frame, x, y) || damaged("its tables lead out of bounds", error);
    write_le(machine->cpu.memory + ZERO_PAGE_X, 2, (uint32_t)x);
    write_le(machine->cpu.memory + ZERO_PAGE_Y, 2, (uint32_t)y);
    return call(machine, ROUTINE_DRAW, frame, error) &&
           (!machine->cpu.carry || fail(error, "too few spare characters are left"));
}

bool machine_erase(Machine *machine, GError **error)
{
    if (machine->has_routine)
        return call(machine, ROUTINE_ERASE, 0, error);
    memcpy(machine->cpu.memory + CODES_ADDRESS, machine->background, SCREEN_CELLS);
    machine->next_spare = FIRST_SPARE;
    return true;
}
