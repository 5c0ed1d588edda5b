; Moves a scrolling layer at the speeds in speeds.bin, a word for each frame, and logs each call. tests/amiga_game.py builds it.
; It gives the layer's lines the colours in sky.bin, if it has colour writes.

	include	a.inc
	include	game.inc

start:	bra.w	begin
	dc.l	lists-start+A_CHIP_RAM_BYTES

begin:	lea	start(pc),a4
	lea	$dff000,a6
	move.w	#$8000,$2a(a6)
	move.w	#$8240,$96(a6)
	move.w	palette(pc),$180(a6)
	lea	copper(pc),a0
	move.l	a0,$80(a6)
	lea	blank(pc),a1
	move.l	a1,d0
	moveq	#5,d1
plane:	move.w	d0,6(a0)
	swap	d0
	move.w	d0,2(a0)
	swap	d0
	addq.l	#8,a0
	dbf	d1,plane
	lea	context(pc),a0
	move.l	a4,d0
	moveq	#8,d1
address:
	add.l	d0,(a0)+
	dbf	d1,address
	lea	state(pc),a0
	move.l	#FIRST_POSITION,d0
	bsr.w	scroll_init
	ifne	SKY_LINES
	lea	state(pc),a0
	lea	slots(pc),a1
	lea	sky(pc),a2
	move.w	#SKY_LINES,d0
	move.w	#$180,d1
	moveq	#A_COLOUR_WRITES-1,d2
	bsr.w	scroll_colours
	endc
	lea	log(pc),a3
	move.l	a3,$f8
	lea	speeds(pc),a2
	move.w	#FRAMES-1,d7
	moveq	#100,d2
	bsr.s	wait_line
	moveq	#1,d2
	bsr.s	wait_line
	move.w	d0,$88(a6)
	move.w	#$81a0,$96(a6)
	move.w	#$c0de,$fc

frame:	moveq	#100,d2
	bsr.s	wait_line
	move.w	#CALL_LINE,d2
	bsr.s	wait_line
	lea	state(pc),a0
	move.w	(a2)+,d0
	move.l	4(a6),(a3)+
	bsr.w	scroll_move
busy:	btst	#6,2(a6)
	bne.s	busy
	move.l	4(a6),(a3)+
	move.l	d0,(a3)+
	dbf	d7,frame
stay:	bra.s	stay

; Line 100 only has to have passed. A read that straddles two lines is seen again.
wait_line:
	bsr.s	beam_line
	cmp.w	#100,d2
	bne.s	wait_exactly
	cmp.w	d2,d0
	blt.s	wait_line
	rts
wait_exactly:
	cmp.w	d2,d0
	bne.s	wait_line
	bsr.s	beam_line
	cmp.w	d2,d0
	bne.s	wait_line
	rts

beam_line:
	move.l	4(a6),d0
	lsr.l	#8,d0
	and.w	#$1ff,d0
	rts

	include	layer.s
	include	scroll.s

ROW_BYTES	equ	(A_DDFSTOP-A_DDFSTRT)/4+2
copper:	dc.w	$e0,0,$e2,0,$e4,0,$e6,0,$e8,0,$ea,0,$ec,0,$ee,0,$f0,0,$f2,0,$f4,0,$f6,0
	dc.w	$8e,A_DIWSTRT,$90,A_DIWSTOP,$92,A_DDFSTRT,$94,A_DDFSTOP,$100,A_BPLCON0,$102,0,$104,A_BPLCON2
	dc.w	$108,-ROW_BYTES,$10a,-ROW_BYTES
hole1:	dcb.b	16,0
hole2:	dcb.b	12,0
	dc.w	$ffff,$fffe
blank:	dcb.b	ROW_BYTES,0
context:
	dc.l	tiles-start,map-start
state:	dc.l	schedule-start,template-start,lists-start,hole1-start,hole2-start,scroll_from_tiles-start,context-start
	dcb.b	SCROLL_STATE-28,0
palette:	incbin	"a.palette.bin"
	ifne	SKY_LINES
slots:		incbin	"a.slots.bin"
sky:		incbin	"sky.bin"
	endc
speeds:		incbin	"speeds.bin"
log:		dcb.l	3*FRAMES,0
schedule:	incbin	"a.schedule.bin"
template:	incbin	"a.chip.bin"
tiles:		incbin	"a.tiles.bin"
map:		incbin	"a.map.bin"
lists:
