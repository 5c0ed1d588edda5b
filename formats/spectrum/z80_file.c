#include "formats/spectrum/spectrum.h"

#include "formats/bytes.h"

enum {
    STACK_AT = 8,
    INTERRUPT_MODE_AT = 29,
    EXTRA_LENGTH_AT = 30,
    START_AT = 32,
    HARDWARE_AT = 34,
    PORT_7FFD_AT = 35,
    ROM_FLAGS_AT = 61, // two bytes, $FF if each half of the low 16K is ROM
    PORT_1FFD_AT = 86, // only in the longer header
    FIRST_RAM_PAGE = 3,
    ESCAPE = 0xed,
    SHORTEST_RUN = 5,
    STORED = 0xffff
};

// A run is ED ED count byte. Two EDs must be a run, and the byte after a lone ED must not start one.
static GByteArray *compress_bank(const uint8_t *bank)
{
    GByteArray *packed = g_byte_array_new();
    for (int at = 0; at < ZX_BANK_BYTES;) {
        int run = 1;
        while (run < 255 && at + run < ZX_BANK_BYTES && bank[at + run] == bank[at])
            run++;
        if (run >= (bank[at] == ESCAPE ? 2 : SHORTEST_RUN)) {
            g_byte_array_append(packed, (uint8_t[]){ESCAPE, ESCAPE, (uint8_t)run, bank[at]}, 4);
        } else {
            run = bank[at] == ESCAPE && at + 1 < ZX_BANK_BYTES ? 2 : 1;
            g_byte_array_append(packed, bank + at, (guint)run);
        }
        at += run;
    }
    return packed;
}

GBytes *z80_file_write(const ZxMemory *memory, ZxMachine machine, int start)
{
    // The +2A stands for both, as it needs no disk ROM or drive in the emulator.
    static const uint8_t hardware[] = {[ZX_128K] = 4, [ZX_PLUS3] = 13, [ZX_PENTAGON] = 9};
    uint8_t header[PORT_1FFD_AT + 1] = {[INTERRUPT_MODE_AT] = 1,
                                        [HARDWARE_AT] = hardware[machine],
                                        [PORT_7FFD_AT] = ZX_BASIC_ROM,
                                        [PORT_1FFD_AT] = 4};
    guint length = machine == ZX_PLUS3 ? PORT_1FFD_AT + 1 : PORT_1FFD_AT;
    write_le(header + STACK_AT, 2, 0xc000);
    write_le(header + EXTRA_LENGTH_AT, 2, length - START_AT);
    write_le(header + START_AT, 2, (uint32_t)start);
    write_le(header + ROM_FLAGS_AT, 2, 0xffff);
    GByteArray *file = g_byte_array_append(g_byte_array_new(), header, length);
    for (int bank = 0; bank < ZX_BANKS; bank++) {
        g_autoptr(GByteArray) packed = compress_bank(memory->banks[bank]);
        bool shrank = packed->len < ZX_BANK_BYTES;
        uint8_t block[3] = {[2] = (uint8_t)(FIRST_RAM_PAGE + bank)};
        write_le(block, 2, shrank ? packed->len : STORED);
        g_byte_array_append(file, block, sizeof block);
        g_byte_array_append(file, shrank ? packed->data : memory->banks[bank],
                            MIN(packed->len, ZX_BANK_BYTES));
    }
    return g_byte_array_free_to_bytes(file);
}
