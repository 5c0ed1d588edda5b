// A .prg that shows an asset, which is packed inside it.
#pragma once

#include "lib/asset.h"

// A new array with the code of one of players.h.
#define PLAYER(name) g_byte_array_append(g_byte_array_new(), name##_player, (guint)name##_player_size)

// Takes the program over, and appends `plain` as ZX0.
GBytes *viewer_with_data(GByteArray *program, const Asset *asset, GBytes *plain, GError **error);

// Refuses a picture that is not one screen. `viewer` is what the message calls the program.
bool viewer_check_screen(const char *viewer, int columns, int rows, GError **error);

// For a bitmap.
GBytes *viewer_write(const Asset *asset, GError **error);
