#include "tools/c64/commands.h"

#include "cli/outputs.h"
#include "tools/c64/outputs/viewer.h"
#include "tools/c64/players.h"
#include "tools/c64/sprites.h"

// As player/sprite_viewer.asm has them.
enum {
    LOAD_ADDRESS = 0x7ff, // with the two bytes that say so
    BANK = 0x4000,
    FIRST_POINTER = 0x400 / SPRITE_BYTES,
    LAST_FRAME = 0x80,
    MOST_BYTES = 0xa000 - 0x4400,
    CENTRE_X = 24 + C64_WIDTH / 2,
    CENTRE_Y = 50 + C64_HEIGHT / 2
};

static GBytes *sprites_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    SpriteLayout layout;
    return sprite_layout_read(asset, &layout, error)
               ? g_bytes_new_from_bytes(asset_buffer(asset, 0)->raw, 0, SPRITE_BYTES * (size_t)layout.sprites)
               : NULL;
}

// The registers that show a frame, in the order that the viewer takes them.
static void append_frame(GByteArray *memory, const SpriteLayout *layout, const uint8_t *buffer, int frame)
{
    struct {
        uint8_t places[MAX_PIECES][2], high_x, pointers[MAX_PIECES], colours[MAX_PIECES], multicolour,
            is_last;
    } registers = {.is_last = frame + 1 == layout->frames ? LAST_FRAME : 0};
    for (int sprite = 0, piece = frame * layout->pieces; sprite < layout->pieces; sprite++, piece++) {
        int x = CENTRE_X - layout->width / 2 + (layout->x == C64_ABSENT ? 0 : buffer[layout->x + piece]);
        registers.places[sprite][0] = (uint8_t)x;
        registers.places[sprite][1] = (uint8_t)(CENTRE_Y - layout->height / 2 +
                                                (layout->y == C64_ABSENT ? 0 : buffer[layout->y + piece]));
        registers.high_x |= (uint8_t)(x >> 8 << sprite);
        registers.pointers[sprite] = (uint8_t)(FIRST_POINTER + buffer[layout->numbers + piece]);
        registers.colours[sprite] = buffer[layout->colours + piece];
        registers.multicolour |= (uint8_t)(buffer[layout->colours + piece] / MULTICOLOUR_PIECE << sprite);
    }
    g_byte_array_append(memory, (const uint8_t *)&registers, sizeof registers);
}

static GBytes *viewer_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    SpriteLayout layout;
    if (!output_check_player(output, sprite_viewer_player_size, "64tass", error) ||
        !sprite_layout_read(asset, &layout, error))
        return NULL;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    GByteArray *memory =
        g_byte_array_append(g_byte_array_new(), buffer, SPRITE_BYTES * (guint)layout.sprites);
    for (int frame = 0; frame < layout.frames; frame++)
        append_frame(memory, &layout, buffer, frame);
    g_autoptr(GBytes) plain = g_byte_array_free_to_bytes(memory);
    int first_frame = BANK + SPRITE_BYTES * (FIRST_POINTER + layout.sprites);
    const uint8_t settings[] = {
        (uint8_t)first_frame,       (uint8_t)(first_frame >> 8), (uint8_t)((1 << layout.pieces) - 1),
        (uint8_t)layout.background, (uint8_t)layout.shared[0],   (uint8_t)layout.shared[1]};
    g_autoptr(GBytes) program = viewer_with_data(
        g_byte_array_append(PLAYER(sprite_viewer), settings, sizeof settings), asset, plain, error);
    if (!program)
        return NULL;
    if (FIRST_POINTER + layout.sprites > MAX_SPRITES || g_bytes_get_size(plain) > MOST_BYTES ||
        LOAD_ADDRESS + g_bytes_get_size(program) > BANK)
        return fail_null(error, "a .prg has no room for %d sprites in %d frames; take some with --frames",
                         layout.sprites, layout.frames);
    return g_steal_pointer(&program);
}

const OutputKind sprite_outputs[] = {
    {"spr", "the sprites, 64 bytes each", sprites_make, .packable = true},
    {"prg", "a program that shows the frames in turn", viewer_make, .address_bytes = 2, .packable = true},
    {0},
};
