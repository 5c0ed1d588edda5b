#include "tools/msx/mappers.h"

// player/meson.build assembles the demonstration with the same registers.
const Mapper mappers[MAPPER_COUNT] = {
    [MAPPER_ASCII16] = {"ASCII16", 0x77ff, 0, 256, 256},
    [MAPPER_ASCII8] = {"ASCII8", 0x7000, 0x7800, 128, 128},
    [MAPPER_KONAMI_SCC] = {"Konami SCC", 0x9000, 0xb000, 128, 32},
};
