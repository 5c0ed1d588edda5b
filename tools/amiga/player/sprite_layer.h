/* The sprite layer's players for C, with gcc or vbcc. 0BSD: use it as you like.
 * Assemble sprite_layer.s and link it in. layer.s and scroll.s say what each routine needs and when to call
 * it. Every buffer must be at an even address. */
#ifndef SPRITE_LAYER_H
#define SPRITE_LAYER_H

/* The two holes in your Copper list, in words. */
#define SPRITE_HOLE1_WORDS 8
#define SPRITE_HOLE2_WORDS 6

/* The speed of one pixel a frame. */
#define SPRITE_PIXEL 256L

/* A still layer: call this once. `chip` is the chip buffer, in chip RAM. */
void sprite_layer_init(void *chip, const void *relocations, long list_bytes, void *hole1, void *hole2);

/* Makes write number `write` of each of `lines` lines put the line's colour in a register, such as 0x180.
 * `slots` points into the slots buffer, which has 4 bytes a line. */
void sprite_layer_colours(void *chip, const void *slots, const unsigned short *colours, long lines,
                          long target, long write);

/* Where columns come from. Do not call these: put one in a SpriteScroller, with its context. */
typedef void SpriteSource(void);
SpriteSource sprite_from_tiles;   /* a SpriteTiles */
SpriteSource sprite_from_buffers; /* a long, BUFFER_COLUMNS, and then each buffer's address */
SpriteSource sprite_from_c;       /* a SpriteCallback */

typedef struct {
    const void *tiles, *map;
} SpriteTiles;

/* `fetch` writes SPRxDATA and SPRxDATB for each line of a column, from the top down. */
typedef struct {
    void (*fetch)(void *data, long column, long lines, unsigned short *words);
    void *data;
} SpriteCallback;

/* Fill in all but the last before sprite_scroll_init. */
typedef struct {
    const void *schedule;
    const void *list; /* the chip buffer, which can be anywhere */
    void *chip_ram;   /* CHIP_RAM_BYTES of it */
    void *hole1, *hole2;
    SpriteSource *source;
    const void *context;
    short state[300];
} SpriteScroller;

long sprite_scroll_init(SpriteScroller *scroller, long position);

/* Call this once a frame. Returns the position that the coming frame shows. */
long sprite_scroll_move(SpriteScroller *scroller, long speed);

void sprite_scroll_colours(SpriteScroller *scroller, const void *slots, const unsigned short *colours,
                           long lines, long target, long write);

#endif
