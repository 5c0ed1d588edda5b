/* Mountains that drift to and fro behind a bridge, under a sky gradient. 0BSD: use it as you like.
 * start.s puts all of the program in chip RAM, and the machine is its own. */
#include "range.h"
#include "sprite_layer.h"

typedef unsigned short Word;

extern volatile Word mark; /* at $FC */

#define CUSTOM(offset) (*(volatile Word *)(0xdff000 + (offset)))

enum {
    INTREQR = 0x1e,
    VPOSW = 0x2a,
    COP1LC = 0x80,
    COPJMP1 = 0x88,
    DIWSTRT = 0x8e,
    DIWSTOP = 0x90,
    DDFSTRT = 0x92,
    DDFSTOP = 0x94,
    DMACON = 0x96,
    INTREQ = 0x9c,
    BPL1PT = 0xe0,
    BPLCON0 = 0x100,
    BPLCON1 = 0x102,
    BPLCON2 = 0x104,
    BPL1MOD = 0x108,
    BPL2MOD = 0x10a,
    COLOR00 = 0x180,
    FMODE = 0x1fc,
    VERTB = 0x20,
    PLANES = RANGE_BPLCON0 >> 12,
    TOP_SPEED = 2 * SPRITE_PIXEL / RANGE_PERIOD
};

static Word copper[128], *copper_end = copper;
static Word lists[RANGE_CHIP_RAM_BYTES / 2];
static const SpriteTiles tiles = {range_tiles_data, range_map_data};
static SpriteScroller scroller = {range_schedule_data, range_chip_data, lists, 0, 0,
                                  sprite_from_tiles,   &tiles};

static void add(Word target, Word value)
{
    *copper_end++ = target;
    *copper_end++ = value;
}

static void make_copper_list(void)
{
    const Word *palette = (const Word *)range_palette_data;
    unsigned long address = (unsigned long)range_foreground_data;
    for (int plane = 0; plane < PLANES; plane++, address += RANGE_FOREGROUND_RAW_SIZE / PLANES) {
        add(BPL1PT + 4 * plane, address >> 16);
        add(BPL1PT + 4 * plane + 2, address);
    }
    for (int number = 0; number < 32; number++)
        add(COLOR00 + 2 * number, palette[number]);
    add(DIWSTRT, RANGE_DIWSTRT);
    add(DIWSTOP, RANGE_DIWSTOP);
    add(DDFSTRT, RANGE_DDFSTRT);
    add(DDFSTOP, RANGE_DDFSTOP);
    add(BPLCON0, RANGE_BPLCON0);
    add(BPLCON1, 0);
    add(BPLCON2, RANGE_BPLCON2);
    add(BPL1MOD, 0);
    add(BPL2MOD, 0);
    add(FMODE, 0);
    scroller.hole1 = copper_end;
    scroller.hole2 = copper_end + SPRITE_HOLE1_WORDS;
    copper_end += SPRITE_HOLE1_WORDS + SPRITE_HOLE2_WORDS;
    add(0xffff, 0xfffe);
}

static void paint_sky(void)
{
    static const Word shades[] = {0x127, 0x138, 0x249, 0x35a, 0x46b, 0x57c,
                                  0x78c, 0x99c, 0xbab, 0xdba, 0xeca, 0xfda};
    static Word sky[RANGE_COLOUR_LINES];
    for (int line = 0; line < RANGE_COLOUR_LINES; line++)
        sky[line] = shades[line < 96 ? line >> 3 : 11];
    sprite_scroll_colours(&scroller, range_slots_data, sky, RANGE_COLOUR_LINES, COLOR00, 0);
}

static void wait_for_frame(void)
{
    CUSTOM(INTREQ) = VERTB;
    while (!(CUSTOM(INTREQR) & VERTB)) {
    }
}

int main(void)
{
    CUSTOM(VPOSW) = 0x8000;  /* long frames */
    CUSTOM(DMACON) = 0x8240; /* blitter DMA */
    make_copper_list();
    sprite_scroll_init(&scroller, 0);
    paint_sky();

    wait_for_frame();
    CUSTOM(COP1LC) = (unsigned long)copper >> 16;
    CUSTOM(COP1LC + 2) = (unsigned long)copper;
    CUSTOM(COPJMP1) = 0;
    CUSTOM(DMACON) = 0x81a0; /* bitplane, Copper and sprite DMA */
    mark = 0xc0de;           /* tells a debugger that the next frame is frame 0 */

    for (long speed = 0, change = 1;; speed += change) {
        wait_for_frame();
        sprite_scroll_move(&scroller, speed);
        if (speed == TOP_SPEED || speed == -TOP_SPEED)
            change = -change;
    }
}
