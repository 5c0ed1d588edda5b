// The programs in player/, as the build assembled them. A size is 0 if there was no assembler.
#pragma once

#include <stddef.h>

extern const unsigned char unpixel_player[], unpixel_quick_player[], pixel_hires_player[],
    pixel_multicolour_player[], quick_hires_player[], quick_multicolour_player[];
extern const size_t unpixel_player_size, unpixel_quick_player_size, pixel_hires_player_size,
    pixel_multicolour_player_size, quick_hires_player_size, quick_multicolour_player_size;

extern const unsigned char viewer_player[], starter_player[], closed_player[], closed_disk_player[],
    open_player[], open_disk_player[];
extern const size_t viewer_player_size, starter_player_size, closed_player_size, closed_disk_player_size,
    open_player_size, open_disk_player_size;

extern const unsigned char koala_slides_player[], column_slides_player[];
extern const size_t koala_slides_player_size, column_slides_player_size;

extern const unsigned char animator_player[], fli_player[], show_player[], unpack_show_player[],
    show_unpixel_player[], show_unpixel_quick_player[];
extern const size_t animator_player_size, fli_player_size, show_player_size, unpack_show_player_size,
    show_unpixel_player_size, show_unpixel_quick_player_size;

// A new array with one of those.
#define PLAYER(name) g_byte_array_append(g_byte_array_new(), name##_player, (guint)name##_player_size)
