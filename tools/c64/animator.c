#include "tools/c64/animator.h"

#include "formats/bytes.h"
#include "tools/c64/players.h"

enum {
    TABLE = 10 // from ANIMATOR_START
};

GBytes *animator_code(const AnimationLayout *layout, int buffer, int bitmap, int screen)
{
    C64Layout planes = animation_planes(layout);
    bool has_colour = planes.colour != C64_ABSENT;
    const int offsets[] = {planes.bitmap, planes.screen, has_colour ? planes.colour : planes.screen,
                           layout->steps};
    const int targets[] = {layout->is_of_characters ? 0 : bitmap, screen, has_colour ? COLOUR_RAM : screen};
    GByteArray *code = g_byte_array_remove_range(PLAYER(animator), 0, 2);
    uint8_t *table = code->data + TABLE;
    for (size_t at = 0; at < G_N_ELEMENTS(offsets); at++, table += 2)
        write_le(table, 2, (uint32_t)(buffer + offsets[at]));
    for (size_t at = 0; at < G_N_ELEMENTS(targets); at++)
        table[at] = (uint8_t)(targets[at] >> 8);
    return g_byte_array_free_to_bytes(code);
}
