; The players for C: sprite_layer.h declares these. 0BSD: use it as you like.
; gcc and vbcc both pass arguments as longs on the stack, and let a function change d0-d1 and a0-a1.
; Each name comes twice, as a compiler for AmigaOS puts an underscore before it and one for ELF does not.

	xdef	sprite_layer_init,_sprite_layer_init,sprite_layer_colours,_sprite_layer_colours
	xdef	sprite_scroll_init,_sprite_scroll_init,sprite_scroll_move,_sprite_scroll_move
	xdef	sprite_scroll_colours,_sprite_scroll_colours,sprite_from_c,_sprite_from_c
	xdef	sprite_from_tiles,_sprite_from_tiles,sprite_from_buffers,_sprite_from_buffers

sprite_layer_init:
_sprite_layer_init:
	movem.l	a2-a3,-(sp)
	movem.l	12(sp),a0-a1
	movem.l	20(sp),d0/a2-a3
	bsr.w	layer_init
	movem.l	(sp)+,a2-a3
	rts

sprite_layer_colours:
_sprite_layer_colours:
	lea	layer_colours(pc),a0
	bra.s	sprite_colours

sprite_scroll_colours:
_sprite_scroll_colours:
	lea	scroll_colours(pc),a0
sprite_colours:
	movem.l	d2/a2-a3,-(sp)
	move.l	a0,a3
	movem.l	16(sp),a0-a2
	movem.l	28(sp),d0-d2
	jsr	(a3)
	movem.l	(sp)+,d2/a2-a3
	rts

sprite_scroll_init:
_sprite_scroll_init:
	move.l	4(sp),a0
	move.l	8(sp),d0
	bra.w	scroll_init

sprite_scroll_move:
_sprite_scroll_move:
	move.l	4(sp),a0
	move.l	8(sp),d0
	bra.w	scroll_move

sprite_from_tiles:
_sprite_from_tiles:
	bra.w	scroll_from_tiles

sprite_from_buffers:
_sprite_from_buffers:
	bra.w	scroll_from_buffers

sprite_from_c:
_sprite_from_c:
	ext.l	d0
	ext.l	d1
	movem.l	d0-d1/a0,-(sp)
	move.l	4(a1),-(sp)
	move.l	(a1),a1
	jsr	(a1)
	lea	16(sp),sp
	rts

	include	layer.s
	include	scroll.s
