// player/starter.asm unpacks the scroller, which unpacks the tune and then each buffer as it is due. What is
// needed for longest must lie in the user's memory. What is used up before the scroll begins may lie where
// the scroller writes later.
#include "tools/c64/outputs/program.h"

#include "formats/bytes.h"
#include "tools/c64/outputs/memory.h"
#include "tools/c64/players.h"

enum {
    EARLY_BUFFERS = 5, // three for the first screen, and two that wait
    LINK_BYTES = 2
};

// Puts a stream after the address of the next one. Returns its own, or 0 if there is no room.
static int add_stream(Memory *memory, const Scroller *scroller, GBytes *packed, int next, bool is_early)
{
    int size = LINK_BYTES + (int)g_bytes_get_size(packed);
    int address = memory_take(memory, size, 1, LOAD_ADDRESS, scroller->free_end);
    if (!address && is_early)
        address = memory_take(memory, size, 1, scroller->late_start, scroller->late_end);
    if (address) {
        write_le(memory->bytes + address, LINK_BYTES, (uint32_t)next);
        memcpy(memory->bytes + address + LINK_BYTES, g_bytes_get_data(packed, NULL),
               g_bytes_get_size(packed));
    }
    return address;
}

// Adds the first `count`, from the last back. Returns the address of the first, or 0.
static int add_streams(Memory *memory, const Scroller *scroller, const GPtrArray *streams, guint count,
                       const Tune *tune)
{
    memset(memory, 0, sizeof *memory);
    memory_take(memory, (int)starter_player_size + 2, 1, LOAD_ADDRESS, LOAD_END);
    if (tune)
        memset(memory->is_taken + tune->start, true, (size_t)(tune->end - tune->start));
    int first = LOAD_ADDRESS;
    while (first && count--)
        first = add_stream(memory, scroller, streams->pdata[count], first,
                           count < EARLY_BUFFERS + (tune != NULL));
    return first;
}

static void *refuse(Memory *memory, const Scroller *scroller, const GPtrArray *streams, const Tune *tune,
                    GError **error)
{
    guint fitting = 0;
    while (add_streams(memory, scroller, streams, fitting + 1, tune))
        fitting++;
    return fail_null(error,
                     "a .prg has room for the first %d lines%s; write an .sls to stream it from disk%s",
                     BUFFER_LINES * MAX((int)fitting - (tune != NULL), 0), tune ? " beside the tune" : "",
                     scroller == &open_scroller ? ", or give --borders closed" : "");
}

static GPtrArray *pack_streams(const Asset *asset, const Tune *tune, GError **error)
{
    g_autoptr(GPtrArray) streams = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (int at = tune ? -1 : 0; at < (int)asset->buffers->len; at++) {
        GBytes *packed = asset_pack_like(
            asset, &zx0_packer, at < 0 ? tune->sid.code : asset_buffer(asset, (guint)at)->raw, error);
        if (!packed)
            return NULL;
        g_ptr_array_add(streams, packed);
    }
    return g_steal_pointer(&streams);
}

GBytes *stream_program_write(const Asset *asset, const Tune *tune, GError **error)
{
    StreamPlan plan = plan_of(asset);
    const Scroller *scroller = scroller_for(&plan);
    g_autoptr(GPtrArray) streams = pack_streams(asset, tune, error);
    if (!streams)
        return NULL;
    g_autofree Memory *memory = g_new(Memory, 1);
    int first = add_streams(memory, scroller, streams, streams->len, tune);
    if (!first)
        return refuse(memory, scroller, streams, tune, error);

    g_autoptr(GBytes) program = scroller_program(&plan, tune ? &tune->sid : NULL, first);
    g_autoptr(GBytes) packed = asset_pack_like(asset, &zx0_packer, program, error);
    if (!packed)
        return NULL;
    int address = memory_take(memory, (int)g_bytes_get_size(packed), 1, LOAD_ADDRESS, scroller->address);
    g_assert(address); // the screens and the buffers are still empty
    memcpy(memory->bytes + address, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    uint8_t *file = memcpy(memory->bytes + LOAD_ADDRESS - 2, starter_player, starter_player_size);
    write_le(file + starter_player_size, 2, (uint32_t)address);
    write_le(file + starter_player_size + 2, 2, (uint32_t)scroller->address);
    return g_bytes_new(file, (size_t)memory->end - LOAD_ADDRESS + 2);
}
