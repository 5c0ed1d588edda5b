// Making a cartridge's mapper plain to an emulator, which has only the bytes to go by.
#pragma once

#include "tools/msx/mappers.h"

#include <glib.h>
#include <stdbool.h>

// Adds banks until openMSX would guess right, or returns false if the mapper has no room for them.
// `lacks_code` means that a bank of the game's will go in front.
bool mapper_make_guessable(GByteArray *rom, MapperKind mapper, bool lacks_code);
