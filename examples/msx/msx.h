// What the game needs of the machine. Licence: 0BSD.
// The control port takes its bytes in pairs, so the VDP's functions need interrupts disabled.
#pragma once

#include <stdbool.h>
#include <stdint.h>

__sfr __at 0x98 vdp_data;
__sfr __at 0x99 vdp_control;
__sfr __at 0x9a vdp_palette;
__sfr __at 0x2e debug_port; // the first write tells an emulator's script that the next frame is frame 0

#define disable_interrupts() __asm__("di")
#define enable_interrupts() __asm__("ei")

// The BIOS calls the first on every interrupt, and the second in the vertical blank. It saves the registers.
#define H_KEYI 0xfd9a
#define H_TIMI 0xfd9f
#define RG9SAV (*(uint8_t *)0xffe8)

#define WINDOW ((const uint8_t *)0x8000) // where parallax_select puts a bank
#define FIRST_BANK 1                     // of the .banks file, which follows the code

// SCREEN 4's tables
#define PATTERNS 0x0000
#define NAMES 0x1800
#define COLOURS 0x2000
#define SPRITE_COLOURS 0x7400
#define SAT 0x7600
#define HIDDEN_Y 217

// For R#1. Both have the frame interrupt, and sprites of 16x16.
#define DISPLAY_OFF 0x22
#define DISPLAY_ON 0x62

static inline void vdp_set(uint8_t number, uint8_t value)
{
    vdp_control = value;
    vdp_control = 0x80 | number;
}

static inline void vdp_write_at(uint16_t address)
{
    vdp_set(14, address >> 14);
    vdp_control = (uint8_t)address;
    vdp_control = 0x40 | (address >> 8 & 0x3f);
}

static inline void set_hook(uint16_t hook, void (*handler)(void))
{
    *(uint8_t *)hook = 0xc3; // JP
    *(void (**)(void))(hook + 1) = handler;
}

// With 192 lines, the line interrupt, and the backdrop and palette from a level's header.
static inline void set_screen_4(const uint8_t *header)
{
    vdp_set(0, 0x14);
    vdp_set(1, DISPLAY_OFF);
    vdp_set(2, NAMES >> 10);
    vdp_set(3, 0xff);
    vdp_set(4, 0x03);
    vdp_set(5, 0xef);
    vdp_set(7, header[10]);
    vdp_set(8, 0x08);
    vdp_set(9, RG9SAV & 0x02); // 50 or 60 Hz, as the machine started
    vdp_set(10, 0);
    vdp_set(11, 0);
    vdp_set(16, 0);
    for (uint8_t at = 0; at < 32; at++)
        vdp_palette = header[13 + at];
}
