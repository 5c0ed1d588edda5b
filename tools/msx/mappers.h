// The cartridges that the player can page. Its banks are always of 16 kB, at 8000h, so a mapper with banks of
// 8 kB takes two stores. The registers are those of openMSX's RomAscii16kB.cc, RomAscii8kB.cc and
// RomKonamiSCC.cc.
#pragma once

typedef enum {
    MAPPER_ASCII16,
    MAPPER_ASCII8,
    MAPPER_KONAMI_SCC,
    MAPPER_COUNT
} MapperKind;

typedef struct {
    const char *name;
    unsigned select, select_high; // the registers for 8000h, and for A000h or 0
    int banks;                    // that a register of 8 bits reaches
    int chip_banks;               // that the original chip does
} Mapper;

extern const Mapper mappers[MAPPER_COUNT];
