// guessRomType() in openMSX's RomFactory.cc expects no mapper below 64 kB. From there on it takes every three
// bytes that look like LD (nn),A, in data too, as a vote for each mapper that has a register at nn.
#include "tools/msx/outputs/mapper.h"

#include "formats/bytes.h"
#include "tools/msx/banks.h"

enum {
    SMALLEST_MAPPED_ROM = 0x10000,
    STORE_A = 0x32,
    STORE_BYTES = 3,
    LEAST_LEAD = 2, // ASCII8 has a vote taken off, and a tie may go either way
    LEAD_OVER_GAMES_CODE = 256
};

// The first is the address that counts for this mapper alone. The others count for some rival and not for it.
// Leaving out the rest errs on the safe side.
static const unsigned votes[MAPPER_COUNT][10] = {
    [MAPPER_ASCII16] = {0x77ff, 0x4000, 0x5000, 0x6800, 0x7800, 0x8000, 0x9000, 0xa000, 0xb000},
    [MAPPER_ASCII8] = {0x7800, 0x4000, 0x5000, 0x77ff, 0x8000, 0x9000, 0xa000, 0xb000},
    [MAPPER_KONAMI_SCC] = {0xb000, 0x4000, 0x6000, 0x6800, 0x77ff, 0x7800, 0x8000, 0xa000},
};

static int lead_of(const GByteArray *rom, MapperKind mapper)
{
    int lead = 0;
    for (guint at = 0; at + STORE_BYTES < rom->len; at++) {
        if (rom->data[at] != STORE_A)
            continue;
        unsigned address = read_le(rom->data + at + 1, 2);
        lead += address == votes[mapper][0];
        for (const unsigned *rival = votes[mapper] + 1; *rival; rival++)
            lead -= address == *rival;
    }
    return lead;
}

bool mapper_make_guessable(GByteArray *rom, MapperKind mapper, bool lacks_code)
{
    guint code = lacks_code ? BANK_BYTES : 0;
    while (code + rom->len < SMALLEST_MAPPED_ROM ||
           lead_of(rom, mapper) < (lacks_code ? LEAD_OVER_GAMES_CODE : LEAST_LEAD)) {
        if (banks_of(code + rom->len) >= mappers[mapper].banks)
            return false;
        for (int vote = 0; vote < BANK_BYTES / STORE_BYTES; vote++) {
            put_byte(rom, STORE_A);
            put_word(rom, (int)votes[mapper][0]);
        }
        fill_bank(rom);
    }
    return true;
}
