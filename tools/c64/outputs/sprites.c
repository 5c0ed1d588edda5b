#include "tools/c64/commands.h"

#include "tools/c64/outputs/show.h"
#include "tools/c64/sprites.h"

enum {
    CENTRE_X = SPRITE_LEFT_X + C64_WIDTH / 2,
    CENTRE_Y = SPRITE_TOP_Y + C64_HEIGHT / 2
};

static GBytes *sprites_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    SpriteLayout layout;
    return sprite_layout_read(asset, &layout, error)
               ? g_bytes_new_from_bytes(asset_buffer(asset, 0)->raw, 0, SPRITE_BYTES * (size_t)layout.sprites)
               : NULL;
}

typedef struct {
    int count;
    struct {
        int address, value;
    } list[4 * MAX_PIECES + 2];
} Pokes;

static void add_poke(Pokes *pokes, int address, int value)
{
    pokes->list[pokes->count].address = address;
    pokes->list[pokes->count++].value = value;
}

static Pokes pokes_for(const SpriteLayout *layout, const uint8_t *buffer, Video video, int frame)
{
    Pokes pokes = {0};
    int high_x = 0;
    int multicolour = 0;
    for (int sprite = 0, piece = frame * layout->pieces; sprite < layout->pieces; sprite++, piece++) {
        int x = CENTRE_X - layout->width / 2 + (layout->x == C64_ABSENT ? 0 : buffer[layout->x + piece]);
        int y = CENTRE_Y - layout->height / 2 + (layout->y == C64_ABSENT ? 0 : buffer[layout->y + piece]);
        add_poke(&pokes, 0xd000 + 2 * sprite, x);
        add_poke(&pokes, 0xd001 + 2 * sprite, y);
        add_poke(&pokes, 0xd027 + sprite, buffer[layout->colours + piece]);
        add_poke(&pokes, video.screen + SPRITE_POINTERS + sprite,
                 video.graphics % BANK_BYTES / SPRITE_BYTES + buffer[layout->numbers + piece]);
        high_x |= x >> 8 << sprite;
        multicolour |= buffer[layout->colours + piece] / MULTICOLOUR_PIECE << sprite;
    }
    add_poke(&pokes, 0xd010, high_x);
    add_poke(&pokes, 0xd01c, multicolour);
    return pokes;
}

static GBytes *program_make(Job *job, const Output *output, const Asset *asset, GError **error)
{
    SpriteLayout layout;
    if (!sprite_layout_read(asset, &layout, error))
        return NULL;
    const uint8_t *buffer = g_bytes_get_data(asset_buffer(asset, 0)->raw, NULL);
    Show *show = show_new(job);
    Video video = show_load_video(show, buffer, SPRITE_BYTES * layout.sprites, SPRITE_BYTES, NULL);
    // Screen RAM is all zeros, so it serves as a blank character too.
    show_select(show, (Video){video.screen, video.screen});
    show_poke(show, 0xd025, layout.shared[0]);
    show_poke(show, 0xd026, layout.shared[1]);
    show_display_characters(show, character_modes, &(uint8_t){(uint8_t)layout.background}, layout.background);
    show_begin_loop(show);
    Pokes last = {0};
    for (int frame = 0; frame < layout.frames; frame++) {
        Pokes pokes = pokes_for(&layout, buffer, video, frame);
        for (int at = 0; at < pokes.count; at++)
            if (frame == 0 || pokes.list[at].value != last.list[at].value)
                show_poke(show, pokes.list[at].address, pokes.list[at].value);
        if (frame == 0)
            show_poke(show, 0xd015, (1 << layout.pieces) - 1);
        show_wait(show, layout.delays == C64_ABSENT ? USUAL_DELAY : buffer[layout.delays + frame]);
        last = pokes;
    }
    return show_finish(show, asset, "take some frames with --frames", error);
}

const OutputKind sprite_outputs[] = {
    {"spr", "the sprites, 64 bytes each", sprites_make, .packable = true},
    {"prg", "a program that shows the frames in turn", program_make, show_is_built, .address_bytes = 2,
     .packable = true},
    {0},
};
