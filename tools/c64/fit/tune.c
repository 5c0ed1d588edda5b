#include "tools/c64/fit/tune.h"

#include "lib/mos6502.h"
#include "tools/c64/split.h"

#include <string.h>
#include <zlib.h>

enum {
    FRAMES_TRIED = 10 * 60 * 50,
    STACK = 0x100,
    STACK_END = 0x200,
    SID = 0xd400,
    SID_END = 0xd800
};

typedef struct {
    Tune *tune;
    const TuneRoom *room;
} Listener;

Tune *tune_read(const Host *host, const char *path, GError **error)
{
    g_autoptr(GBytes) file = host_read(host, path, error);
    if (!file)
        return NULL;
    Tune *tune = g_new0(Tune, 1);
    tune->path = path;
    if (!sid_file_read(file, &tune->sid, error)) {
        tune_free(tune);
        blame(error, path);
        return NULL;
    }
    tune->checksum = (int)(crc32_z(0, g_bytes_get_data(file, NULL), g_bytes_get_size(file)) % INT_MAX);
    Host about = host_about(host, path);
    if (tune->sid.is_for_ntsc)
        host_note(&about, "the tune is for NTSC, and plays a sixth slower here");
    return tune;
}

void tune_free(Tune *tune)
{
    g_bytes_unref(tune->sid.code);
    g_free(tune);
}

static bool room_has(const TuneRoom *room, int start, int end)
{
    return start >= FREE_START && end <= room->end && (end <= IO_START || start >= IO_END);
}

// Gets the first access to each address that may be the tune's.
static uint8_t claim(Cpu *cpu, uint16_t address, int value)
{
    const Listener *listener = cpu->context;
    const Tune *tune = listener->tune;
    if (!room_has(listener->room, MIN(tune->start, address), MAX(tune->end, address + 1))) {
        // A read changes nothing, and players often index past a table's end for a value that they drop.
        cpu->fault = value == DEVICE_READ && address != cpu->start ? cpu->fault : address;
        return 0;
    }
    if (value != DEVICE_READ) {
        listener->tune->start = MIN(listener->tune->start, address);
        listener->tune->end = MAX(listener->tune->end, address + 1);
        cpu->access[address] = MAY_READ | MAY_WRITE;
        cpu->memory[address] = (uint8_t)value;
    }
    return cpu->memory[address];
}

static bool play(Cpu *cpu, const SidFile *sid, int most_cycles, int *worst_cycles, GError **error)
{
    cpu->a = (uint8_t)sid->song;
    bool plays = cpu_call(cpu, sid->init, error);
    for (int frame = 0; plays && *worst_cycles <= most_cycles && frame < FRAMES_TRIED; frame++) {
        plays = cpu_call(cpu, sid->play, error);
        *worst_cycles = MAX(*worst_cycles, cpu->cycles);
    }
    return plays;
}

bool tune_fit(Tune *tune, const TuneRoom *room, GError **error)
{
    size_t size;
    const uint8_t *code = g_bytes_get_data(tune->sid.code, &size);
    tune->start = tune->sid.address;
    tune->end = tune->start + (int)size;
    g_autofree Cpu *cpu = g_new(Cpu, 1);
    cpu_init(cpu);
    cpu->device = claim;
    cpu->context = &(Listener){tune, room};
    memcpy(cpu->memory + tune->start, code, size);
    cpu_allow(cpu, LOADER_ZERO_PAGE_END, PLAYER_ZERO_PAGE, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, room->zero_page_end, STACK, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, STACK_END - 0x20, STACK_END, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, SID, SID_END, MAY_READ | MAY_WRITE);
    cpu_allow(cpu, tune->start, tune->end, MAY_READ | MAY_WRITE);
    g_autoptr(GError) cause = NULL;
    int cycles = 0;
    if (!room_has(room, tune->start, tune->end))
        (void)fail(&cause, "it lies at $%04x-$%04x", tune->start, tune->end - 1);
    else if (play(cpu, &tune->sid, room->cycles, &cycles, &cause) && cycles <= room->cycles)
        return true;
    if (!cause)
        (void)fail(error, "the tune takes %d cycles in one frame, and the %s leaves %d%s", cycles, room->host,
                   room->cycles, room->remedy);
    else
        (void)fail(
            error,
            "the tune does not fit the %s: %s. It may use documented instructions outside "
            "decimal mode, the SID, $%04x-$%04x%s, and the zero page from $%02x on but for $%02x-$%02x; "
            "export it for those",
            room->host, cause->message, FREE_START, room->end - 1,
            room->end > IO_START ? " on one side of I/O" : "", LOADER_ZERO_PAGE_END, PLAYER_ZERO_PAGE,
            room->zero_page_end - 1);
    return blame(error, tune->path);
}
