// Plays a level's sprites from C, through the BIOS's hooks, by the moves of walk.h. It is built with the
// example's start.s and msx.h. Every interrupt pages another bank, as a music player's would.
#include "a.h"
#include "msx.h"
#include "walk.h" // moves: steps, or JUMP plus a frame

static volatile bool is_ready, goes_dark;

// The picture then goes no further.
static void require(bool is_right)
{
    while (!is_right)
        continue;
}

static void on_interrupt(void)
{
    parallax_keyi();
    uint8_t bank = parallax_bank;
    parallax_select(0);
    require(WINDOW[0] == 'A');
    parallax_select(bank);
}

static void on_blank(void)
{
    if (!is_ready) {
        parallax_repeat();
        return;
    }
    parallax_select(0);
    bool is_over = parallax_frame(0, 0);
    require(WINDOW[0] == 'A');
    vdp_set(1, goes_dark || is_over ? DISPLAY_OFF : DISPLAY_ON);
    debug_port = 0;
    is_ready = false;
}

static void show(bool is_dark)
{
    goes_dark = is_dark;
    is_ready = true;
    while (is_ready)
        continue;
}

// So that the line interrupt falls among the uploads on some frames
static void dawdle(uint8_t turn)
{
    for (volatile uint16_t count = 6 * (turn % 32); count; count--)
        continue;
}

void main(void)
{
    parallax_select(FIRST_BANK + A_STREAMS_BANK);
    set_screen_4(WINDOW);
    vdp_write_at(PATTERNS);
    for (uint16_t count = 0; count < 0x4000; count++)
        vdp_data = 0;
    vdp_write_at(SAT);
    for (uint8_t count = 0; count < 4 * 32; count++)
        vdp_data = HIDDEN_Y;
    set_hook(H_KEYI, on_interrupt);
    set_hook(H_TIMI, on_blank);
    parallax_init(FIRST_BANK + A_STREAMS_BANK, FIRST_BANK);
    for (uint16_t turn = 0; turn < sizeof moves / sizeof *moves; turn++) {
        show(false);
        dawdle(turn);
#ifdef A_REVERSIBLE
        if (moves[turn] < JUMP) {
            unsigned wanted = parallax_position + moves[turn];
            require(parallax_move(moves[turn]) == (wanted >= A_FRAMES));
        } else {
            show(true);
            parallax_jump(moves[turn] - JUMP);
        }
#else
        parallax_upload();
#endif
    }
    show(true);
    for (;;)
        continue;
}
