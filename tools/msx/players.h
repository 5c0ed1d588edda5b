// The files in player/, as the build embedded them.
#pragma once

#include "tools/msx/mappers.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const unsigned char *bytes;
    size_t size;
} EmbeddedFile;

// demo.asm, assembled. The size is 0 if there was no assembler.
EmbeddedFile msx_demo(MapperKind mapper, bool is_reversible);

// The text of a file that a game's player is made from, such as "parallax.asm", for g_free.
char *msx_player_text(const char *name);
