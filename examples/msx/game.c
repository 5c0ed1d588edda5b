// A small game for the MSX2+. Licence: 0BSD.
// Left and right walk, button A or the space bar jumps, and button B or SHIFT runs. A fall leads back to the
// start, or to the flag once that is raised.
#include "ridge.h"
#include "scenery.h"

#define HERO_X 120 // on the screen: the camera follows him
#define GROUND 160 // it is flat, and a gap in it is a pit
#define STANDING_Y (GROUND - 16)
#define FLAG_FRAME (RIDGE_FRAMES / 2)

enum {
    HERO_RIGHT = 0,
    HERO_LEFT = 2,
    FLAG_DOWN = 4,
    FLAG_UP = 5
}; // cells of hero.png
enum {
    CREAM = 9,
    GOLD = 10,
    AMBER = 11
}; // entries of the palette
enum {
    LEFT = 0x04,
    RIGHT = 0x08,
    JUMP = 0x10,
    RUN = 0x20
}; // as a joystick has them

__sfr __at 0xa0 psg_register;
__sfr __at 0xa1 psg_write;
__sfr __at 0xa2 psg_read;
__sfr __at 0xa9 key_columns;
__sfr __at 0xaa key_row;

static int16_t hero_y; // in sixteenths of a pixel, as is his speed
static int8_t fall_speed;
static uint8_t facing, stride;
static uint16_t camera, flag_x, checkpoint;

// What the main loop asks of the next vertical blank. It keeps off the VDP until that is done.
static volatile enum {
    NOTHING,
    NEW_FRAME,
    DARKNESS
} request;

static uint8_t keys_in_row(uint8_t row)
{
    key_row = key_row & 0xf0 | row;
    return ~key_columns;
}

static uint8_t read_controls(void)
{
    disable_interrupts();
    psg_register = 15;
    psg_write = psg_read & 0xaf | 0x03; // the first port, with its buttons as inputs
    psg_register = 14;
    uint8_t controls = ~psg_read;
    uint8_t keys = keys_in_row(8);
    controls |= (keys & 0x10 ? LEFT : 0) | (keys & 0x80 ? RIGHT : 0) | (keys & 0x01 ? JUMP : 0);
    controls |= keys_in_row(6) & 0x01 ? RUN : 0;
    enable_interrupts();
    return controls;
}

static void put_sprite(uint8_t x, uint8_t y, uint8_t cell)
{
    vdp_data = y;
    vdp_data = x;
    vdp_data = 4 * cell;
    vdp_data = 0;
}

static void show_frame(void)
{
    parallax_frame(0, 0);
    scenery_scroll(camera);
    vdp_write_at(SAT);
    put_sprite(HERO_X, hero_y / 16 - 1, facing + stride / 8 % 2);
    put_sprite(flag_x - camera, flag_x - camera < 256 ? STANDING_Y - 1 : HIDDEN_Y,
               checkpoint ? FLAG_UP : FLAG_DOWN);
    vdp_set(1, DISPLAY_ON);
    debug_port = 0;
}

static void on_blank(void)
{
    if (request == NEW_FRAME)
        show_frame();
    else if (request == DARKNESS)
        vdp_set(1, DISPLAY_OFF);
    else
        parallax_repeat();
    request = NOTHING;
}

static void ask_blank(uint8_t what)
{
    request = what;
    while (request != NOTHING)
        continue;
}

// The first six entries of the SAT are the game's.
static void set_up_sprites(void)
{
    vdp_write_at(SPRITE_COLOURS);
    for (uint8_t row = 0; row < 32; row++)
        vdp_data = row < 6 ? CREAM : row < 16 ? AMBER : GOLD;
    vdp_write_at(SAT);
    for (uint8_t entry = 0; entry < 6; entry++)
        put_sprite(0, HIDDEN_Y, 0);
}

static void go_to_checkpoint(void)
{
    ask_blank(DARKNESS);
    disable_interrupts();
    scenery_draw(scenery_camera(checkpoint));
    parallax_jump(checkpoint);
    hero_y = 16 * STANDING_Y;
    fall_speed = 0;
}

static void move_hero(uint8_t controls)
{
    int8_t steps = hero_y > 16 * STANDING_Y ? 0 : controls & RIGHT ? 1 : controls & LEFT ? -1 : 0;
    if (controls & RUN)
        steps *= 2;
    if (steps)
        facing = steps > 0 ? HERO_RIGHT : HERO_LEFT;
    stride = steps ? stride + steps : 0;
    parallax_move(steps);

    bool was_above = hero_y <= 16 * STANDING_Y;
    fall_speed += 3;
    hero_y += fall_speed;
    if (was_above && hero_y >= 16 * STANDING_Y &&
        scenery_is_solid(scenery_camera(parallax_position) + HERO_X + 8, GROUND)) {
        hero_y = 16 * STANDING_Y;
        fall_speed = controls & JUMP ? -56 : 0;
    }
}

void main(void)
{
    parallax_select(FIRST_BANK + RIDGE_STREAMS_BANK);
    set_screen_4(WINDOW);
    set_up_sprites();
    scenery_load();
    flag_x = scenery_camera(FLAG_FRAME) + HERO_X + 8;
    set_hook(H_KEYI, parallax_keyi);
    set_hook(H_TIMI, on_blank);
    parallax_init(FIRST_BANK + RIDGE_STREAMS_BANK, FIRST_BANK);
    go_to_checkpoint();
    for (;;) {
        camera = scenery_camera(parallax_position);
        ask_blank(NEW_FRAME);
        move_hero(read_controls());
        if (parallax_position >= FLAG_FRAME)
            checkpoint = FLAG_FRAME;
        if (hero_y > 16 * 192)
            go_to_checkpoint();
    }
}
