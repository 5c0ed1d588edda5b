; The program on an .adf, and an example of how to call the players. 0BSD: use it as you like.
; The boot block starts it in chip RAM, in supervisor mode, with the machine to itself.

demo:	bra.w	demo_start
; beam-amiga fills these in. Places are offsets from `demo`.
demo_screen:	dc.l	0		; the screen's Copper list, which has the two holes side by side
demo_fixups:	dc.l	0		; its relocations
demo_holes:	dc.l	0
demo_chip:	dc.l	0
demo_table:	dc.l	0		; the layer's relocations, or its schedule
demo_bytes:	dc.l	0		; LIST_BYTES
demo_tour:	dc.l	0		; legs, each a long of frames and a word of speed, and then 0; 0 if the layer is still
demo_warm_up:	dc.l	0		; frames of it that are not shown
demo_position:	dc.l	0
demo_context:	dc.l	0		; BUFFER_COLUMNS or 0, then places, then 0
demo_space:	dc.l	0		; CHIP_RAM_BYTES for a scrolling layer

demo_start:
	lea	demo(pc),a4
	lea	$dff000,a6
	move.w	#$8000,$2a(a6)		; long frames
	move.w	#$8240,$96(a6)		; blitter DMA
	move.l	demo_screen(pc),a0
	add.l	a4,a0
	move.l	a0,$80(a6)
	move.l	demo_fixups(pc),a1
	add.l	a4,a1
	bsr.w	layer_relocate
	move.l	demo_chip(pc),a0
	add.l	a4,a0
	move.l	demo_table(pc),a1
	add.l	a4,a1
	move.l	demo_holes(pc),a2
	add.l	a4,a2
	lea	16(a2),a3
	move.l	demo_tour(pc),d0
	bne.s	demo_scroll
	move.l	demo_bytes(pc),d0
	bsr.w	layer_init
	bsr.w	demo_switch_on
demo_stay:
	bra.s	demo_stay

demo_scroll:
	lea	demo_state(pc),a5
	move.l	a1,SCROLL_SCHEDULE(a5)
	move.l	a0,SCROLL_TEMPLATE(a5)
	move.l	a2,SCROLL_HOLE1(a5)
	move.l	a3,SCROLL_HOLE2(a5)
	move.l	a4,d1
	move.l	demo_space(pc),d0
	add.l	d1,d0
	move.l	d0,SCROLL_CHIP(a5)
	move.l	demo_context(pc),a1
	add.l	a4,a1
	lea	4(a1),a2
	lea	scroll_from_buffers(pc),a0
	tst.l	(a1)
	bne.s	demo_source
	lea	scroll_from_tiles(pc),a0
	move.l	a2,a1
demo_source:
	move.l	a0,SCROLL_SOURCE(a5)
	move.l	a1,SCROLL_CONTEXT(a5)
demo_place:
	add.l	d1,(a2)+
	tst.l	(a2)
	bne.s	demo_place
	move.l	a5,a0
	move.l	demo_position(pc),d0
	bsr.w	scroll_init

	move.l	demo_warm_up(pc),d5
demo_set_out:
	move.l	demo_tour(pc),a3
	add.l	a4,a3
demo_leg:
	move.l	(a3)+,d6
	beq.s	demo_set_out
	move.w	(a3)+,d7
demo_step:
	tst.w	d5			; counts down to the first frame, and then stays at -1
	bmi.s	demo_move
	dbf	d5,demo_move
	bsr.s	demo_switch_on
demo_move:
	bsr.s	demo_next_frame
	move.l	a5,a0
	move.w	d7,d0
	bsr.w	scroll_move
	subq.l	#1,d6
	bne.s	demo_step
	bra.s	demo_leg

demo_next_frame:
	move.w	#$20,$9c(a6)
demo_in_frame:
	btst	#5,$1f(a6)
	beq.s	demo_in_frame
	rts

; The word at $FC tells a debugger that the next frame is frame 0.
demo_switch_on:
	bsr.s	demo_next_frame
	move.w	d0,$88(a6)
	move.w	#$81a0,$96(a6)		; bitplane, Copper and sprite DMA
	move.w	#$c0de,$fc
	rts

	include	layer.s
	include	scroll.s

demo_state:
	dcb.b	SCROLL_STATE,0
