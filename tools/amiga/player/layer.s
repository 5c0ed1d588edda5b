; Shows a still sprite layer from your own Copper list. 0BSD: use it as you like.
; Position-independent 68000 code in Motorola syntax. It uses no interrupts, and changes d0-d1 and a0-a1 only.
; The layer takes all eight sprite channels, COP2LC, and colours 17-19, 21-23, 25-27 and 29-31.
;
; Leave two holes in your list, which may stand side by side:
;   the first, of 16 bytes, where the Copper comes by line 20, or 19 on NTSC. It sets the sprite pointers
;   the second, of 12 bytes, where it comes at least a line above the layer. Your list goes on below the layer
; Set the window, fetch, planes and BPLCON2 to the values in the .inc, and turn on sprite DMA.

LAYER_EXIT	equ	64		; in a list: the end of the part that sets the pointers
LAYER_LINES	equ	76		; and the start of the rest
LAYER_JUMP	equ	12		; the bytes of a jump

; Call this once. A still layer needs nothing more.
;   a0   the chip buffer, in chip RAM      a2  the first hole
;   a1   the relocations                   a3  the second hole
;   d0.l LIST_BYTES
layer_init:
	move.l	d0,-(sp)
	bsr.s	layer_relocate
	move.l	(sp)+,d0

; Links the list at a0, of d0.l bytes, with the holes at a2 and a3.
layer_link:
	lea	-LAYER_JUMP(a0,d0.l),a1
	move.l	a3,d0
	add.l	#LAYER_JUMP,d0
	bsr.s	layer_jump
	lea	LAYER_EXIT(a0),a1
	move.l	a2,d0
	add.l	#4+LAYER_JUMP,d0
	bsr.s	layer_jump
	move.l	a2,a1
	move.l	#$1301fffe,(a1)+	; line 19: DMA first reads the sprites on line 20 of NTSC, and 25 of PAL
	move.l	a0,d0
	bsr.s	layer_jump
	move.l	a3,a1
	add.l	#LAYER_LINES,d0

; Writes at a1 a Copper jump to d0.
layer_jump:
	move.w	#$0084,(a1)+
	move.l	d0,(a1)+
	move.w	#$0086,-2(a1)
	move.w	d0,(a1)+
	move.l	#$008a0000,(a1)+
	rts

; Adds a0 to each address in the list at a0 that the relocations at a1 name. Keeps a0.
layer_relocate:
	move.l	(a1)+,d0
	beq.s	layer_relocated
	move.l	0(a0,d0.l),d1		; the high half, and then the low half from the next MOVE
	move.w	4(a0,d0.l),d1
	add.l	a0,d1
	move.w	d1,4(a0,d0.l)
	swap	d1
	move.w	d1,0(a0,d0.l)
	bra.s	layer_relocate
layer_relocated:
	rts

; Fills in one of the writes that --colour-writes left on each line. Keeps d0-d1 and a1.
;   a0   the chip buffer                        d0.w how many lines
;   a1   the first line's entry in the slots    d1.w the register, such as $180
;   a2   a word for each line                   d2.w which of a line's writes, from 0
layer_colours:
	movem.l	d0-d2/a1-a2,-(sp)
	lsl.w	#2,d2
	add.w	d2,a0
	swap	d1
	bra.s	layer_colour_next
layer_colour:
	move.l	(a1)+,d2
	move.w	(a2)+,d1
	move.l	d1,0(a0,d2.l)
layer_colour_next:
	dbf	d0,layer_colour
	movem.l	(sp)+,d0-d2/a1-a2
	rts
