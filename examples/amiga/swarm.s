; A tile foreground that scrolls to and fro, the layer behind it at half its speed, BOBS masked bobs and a panel.
; 0BSD: use it as you like. The boot block starts it anywhere in chip RAM, with the machine to itself.
;
; There are three bitmaps: one is shown, one is drawn on, and the bobs are restored from the third. They are hardly wider
; than the screen. A column of the level lies 2 bytes after the one before, and so runs on into the next plane's row.

	include	range.inc

PLANES		equ	4
LINES		equ	224
PANEL_LINE	equ	RANGE_DIWSTRT/256+LINES
FETCH_BYTES	equ	38
ROW_BYTES	equ	42		; with a column on either side for tiles that are coming in
LINE_BYTES	equ	PLANES*ROW_BYTES

; level.txt has a letter for each tile, and 0 for none.
LEVEL_COLUMNS	equ	80
LEVEL_ROWS	equ	LINES/16
LAST_CAMERA	equ	(LEVEL_COLUMNS-20)*16
BITMAP_BYTES	equ	LINES*LINE_BYTES+2*LEVEL_COLUMNS

; sheet.png has 16 tiles, four bobs under them, and then the panel. Its rows begin with the fetch's spare word.
SHEET_PLANE	equ	RANGE_FOREGROUND_RAW_SIZE/PLANES
SHEET_BOBS	equ	16*FETCH_BYTES+2
SHEET_PANEL	equ	48*FETCH_BYTES
TILE_BYTES	equ	16*PLANES*2
SHAPE_BYTES	equ	32*PLANES*4	; a bob's image, which its mask follows

; A bob is four words, x, y in bytes and how each changes in a frame, and then its shape's address.
BOB_BYTES	equ	12

; A page is the address of a bitmap that is shown, and then where each bob is in it.
PAGE_BYTES	equ	4+4*BOBS

; The variables, at a5
CAMERA		equ	0		; .w the level's pixel just left of the window
HEADING		equ	2		; .w 1 or -1
FRONT		equ	4		; two pages
BACK		equ	8
CLEAN		equ	12		; the third bitmap
PAGES		equ	16
SWARM		equ	PAGES+2*PAGE_BYTES
TILES		equ	SWARM+BOBS*BOB_BYTES
SHAPES		equ	TILES+16*TILE_BYTES
BITMAPS		equ	SHAPES+4*2*SHAPE_BYTES
LISTS		equ	BITMAPS+3*BITMAP_BYTES

DROPPED		equ	$f8		; a debugger finds here how many frames have been dropped

	ifgt	RANGE_LINES-LINES
	fail	1			; the layer would run on into the panel
	endc

start:	bra.w	begin
	dc.l	variables-start+LISTS+RANGE_CHIP_RAM_BYTES

begin:	lea	start(pc),a4
	move.l	a4,a5
	add.l	#variables-start,a5
	lea	$dff000,a6
	move.w	#$8000,$2a(a6)		; long frames
	move.w	#$8640,$96(a6)		; blitter DMA, ahead of the processor
	bsr.w	set_up_graphics
	bsr.w	set_up_bobs
	bsr.w	set_up_level
	bsr.w	set_up_screen
	clr.l	DROPPED
	move.w	#$c0de,$fc		; tells a debugger that the next frame is frame 0

frame:	bsr.s	wait_for_panel
	bsr.s	swap_pages
	lea	state(pc),a0
	move.w	HEADING(a5),d0
	asl.w	#7,d0			; half a pixel
	bsr.w	scroll_move
	bsr.w	restore_bobs
	bsr.w	move_camera
	bsr.w	draw_bobs
	bra.s	frame

; The Copper raises its interrupt flag at the panel. A frame that ran over is still in time until line 14, as the
; next one's addresses are read from line 16 on.
wait_for_panel:
	bsr.s	wait_for_blitter
wait_for_copper:
	btst	#4,$1f(a6)
	beq.s	wait_for_copper
	move.w	#$10,$9c(a6)
	move.l	4(a6),d0
	lsr.l	#8,d0
	and.w	#$1ff,d0
	sub.w	#14,d0
	cmp.w	#PANEL_LINE-14,d0
	bcc.s	in_time
	addq.l	#1,DROPPED
	bra.s	wait_for_copper

wait_for_blitter:
	tst.b	2(a6)
blitter_busy:
	btst	#6,2(a6)
	bne.s	blitter_busy
in_time:
	rts

swap_pages:
	movem.l	FRONT(a5),a0-a1
	move.l	a1,FRONT(a5)
	move.l	a0,BACK(a5)
	lea	playfield(pc),a0
	move.w	CAMERA(a5),d0
	moveq	#15,d1
	eor.w	d0,d1
	and.w	#15,d1
	mulu	#$11,d1
	move.w	d1,-2(a0)		; BPLCON1
	lsr.w	#4,d0
	add.w	d0,d0
	move.l	(a1),a1
	add.w	d0,a1
	moveq	#ROW_BYTES,d1
	moveq	#PLANES-1,d2
; Points d2+1 planes in the list at a0 to a1 and on, d1 bytes apart.
point_planes:
	move.l	a1,d0
	move.w	d0,6(a0)
	swap	d0
	move.w	d0,2(a0)
	addq.l	#8,a0
	add.l	d1,a1
	dbf	d2,point_planes
	rts

; Sets the blitter up for D = A, with A's modulo in d0's high word and D's in the low.
begin_copying:
	bsr.s	wait_for_blitter
	move.l	#$09f00000,$40(a6)
	move.l	#$ffffffff,$44(a6)
	move.l	d0,$64(a6)
	rts

restore_bobs:
	move.l	#(ROW_BYTES-6)*$10001,d0
	bsr.s	begin_copying
	move.l	BACK(a5),a0
	move.l	(a0)+,d2
	move.l	CLEAN(a5),d3
	sub.l	d2,d3
	move.w	#32*PLANES*64+3,d4
	moveq	#BOBS-1,d7
restore_bob:
	move.l	(a0)+,d1
	move.l	d1,d0
	add.l	d3,d0
restore_wait:
	btst	#6,2(a6)
	bne.s	restore_wait
	movem.l	d0-d1,$50(a6)
	move.w	d4,$58(a6)
	dbf	d7,restore_bob
	rts

; Each pixel of movement brings in one tile of the next column.
move_camera:
	move.w	CAMERA(a5),d2
	move.w	d2,d0
	add.w	HEADING(a5),d0
	cmp.w	#LAST_CAMERA,d0
	bls.s	move_on
	neg.w	HEADING(a5)
	rts
move_on:
	move.w	d0,CAMERA(a5)
	moveq	#19,d1
	cmp.w	d2,d0
	bgt.s	bring_tile
	moveq	#-1,d1
	move.w	d0,d2
bring_tile:
	moveq	#15,d3
	and.w	d2,d3
	cmp.w	#LEVEL_ROWS,d3
	bcc.s	tile_done
	lsr.w	#4,d2
	add.w	d1,d2
	bmi.s	tile_done
; Draws the level's column d2, row d3, in all three bitmaps.
draw_tile:
	moveq	#LEVEL_COLUMNS+1,d0
	mulu	d3,d0
	add.w	d2,d0
	lea	level(pc),a0
	moveq	#15,d1
	and.b	0(a0,d0.w),d1
	lsl.w	#7,d1			; TILE_BYTES
	lea	TILES(a5),a0
	add.w	d1,a0
	move.w	d3,d1
	mulu	#16*LINE_BYTES,d1
	lea	BITMAPS(a5),a1
	add.l	d1,a1
	add.w	d2,a1
	add.w	d2,a1
	moveq	#ROW_BYTES-2,d0
	bsr.w	begin_copying
	moveq	#2,d1
copy_tile:
	btst	#6,2(a6)
	bne.s	copy_tile
	movem.l	a0-a1,$50(a6)
	move.w	#16*PLANES*64+1,$58(a6)
	add.l	#BITMAP_BYTES,a1
	dbf	d1,copy_tile
tile_done:
	rts

; Moves each bob, and draws it three words wide: D = B where A is set, else C.
draw_bobs:
	bsr.w	wait_for_blitter
	move.l	#$ffff0000,$44(a6)
	move.l	#(ROW_BYTES-6)*$10000+$fffe,$60(a6)
	move.l	#$fffe0000+ROW_BYTES-6,$64(a6)
	move.l	BACK(a5),a4
	move.l	(a4)+,d6
	lea	SWARM(a5),a3
	moveq	#BOBS-1,d7
draw_bob:
	movem.w	(a3),d0-d3
	add.w	d2,d0
	cmp.w	#288-32,d0
	bhi.s	bounce_across
bounced_across:
	add.w	d3,d1
	cmp.w	#(LINES-32)*LINE_BYTES,d1
	bhi.s	bounce_down
bounced_down:
	move.w	d0,(a3)+
	move.w	d1,(a3)
	addq.l	#6,a3
	add.w	CAMERA(a5),d0
	addq.w	#1,d0
	moveq	#15,d4
	and.w	d0,d4
	ror.w	#4,d4
	lsr.w	#4,d0
	add.w	d0,d1
	add.w	d0,d1
	add.l	d6,d1
	move.l	d1,(a4)+
	move.l	(a3)+,a0
	lea	SHAPE_BYTES(a0),a1
	move.l	d1,a2
draw_wait:
	btst	#6,2(a6)
	bne.s	draw_wait
	move.w	d4,$42(a6)
	or.w	#$0fca,d4
	move.w	d4,$40(a6)
	movem.l	d1/a0-a2,$48(a6)
	move.w	#32*PLANES*64+3,$58(a6)
	dbf	d7,draw_bob
	rts
bounce_across:
	sub.w	d2,d0
	neg.w	4(a3)
	bra.s	bounced_across
bounce_down:
	sub.w	d3,d1
	neg.w	6(a3)
	bra.s	bounced_down

; Interleaves the planes of the tiles and the bobs, and makes the masks.
set_up_graphics:
	move.l	a4,a2
	add.l	#sheet-start,a2
	lea	TILES(a5),a1
	moveq	#0,d2
cut_tile:
	lea	2(a2,d2.w),a0
	moveq	#15,d1
cut_tile_line:
	move.w	(a0),(a1)+
	move.w	SHEET_PLANE(a0),(a1)+
	move.w	2*SHEET_PLANE(a0),(a1)+
	move.w	3*SHEET_PLANE(a0),(a1)+
	lea	FETCH_BYTES(a0),a0
	dbf	d1,cut_tile_line
	addq.w	#2,d2
	cmp.w	#2*16,d2
	bne.s	cut_tile
	lea	SHEET_BOBS(a2),a2
	moveq	#3,d2
cut_shape:
	move.l	a2,a0
	moveq	#31,d1
cut_shape_line:
	move.l	(a0),d3
	move.l	SHEET_PLANE(a0),d4
	move.l	2*SHEET_PLANE(a0),d5
	move.l	3*SHEET_PLANE(a0),d6
	movem.l	d3-d6,(a1)
	or.l	d4,d3
	or.l	d5,d3
	or.l	d6,d3
	moveq	#PLANES-1,d0
cut_mask:
	move.l	d3,SHAPE_BYTES(a1)
	addq.l	#4,a1
	dbf	d0,cut_mask
	lea	FETCH_BYTES(a0),a0
	dbf	d1,cut_shape_line
	lea	SHAPE_BYTES(a1),a1
	addq.l	#4,a2
	dbf	d2,cut_shape
	rts

; Bob n starts at 37n, 53n, and moves by 1 to 4 across and 1 or 2 down.
set_up_bobs:
	lea	SWARM(a5),a0
	moveq	#0,d7
place_bob:
	moveq	#37,d0
	mulu	d7,d0
	and.w	#255,d0
	move.w	d0,(a0)+
	moveq	#53,d0
	mulu	d7,d0
	divu	#LINES-32,d0
	swap	d0
	mulu	#LINE_BYTES,d0
	move.w	d0,(a0)+
	moveq	#3,d1
	and.w	d7,d1
	move.w	d1,(a0)
	addq.w	#1,(a0)+
	moveq	#4,d0
	and.w	d7,d0
	addq.w	#4,d0
	mulu	#LINE_BYTES/4,d0
	move.w	d0,(a0)+
	mulu	#2*SHAPE_BYTES,d1
	lea	SHAPES(a5),a1
	add.l	d1,a1
	move.l	a1,(a0)+
	addq.w	#1,d7
	cmp.w	#BOBS,d7
	bne.s	place_bob
	rts

set_up_level:
	clr.w	CAMERA(a5)
	move.w	#1,HEADING(a5)
	lea	PAGES(a5),a0
	lea	BITMAPS(a5),a1
	lea	FRONT(a5),a2
	moveq	#1,d1
set_up_page:
	move.l	a0,(a2)+
	moveq	#BOBS,d0		; the bitmap, and nothing yet to restore but its corner
set_up_dirty:
	move.l	a1,(a0)+
	dbf	d0,set_up_dirty
	add.l	#BITMAP_BYTES,a1
	dbf	d1,set_up_page
	move.l	a1,(a2)
	moveq	#18,d2
first_column:
	moveq	#LEVEL_ROWS-1,d3
first_tile:
	bsr.w	draw_tile
	dbf	d3,first_tile
	dbf	d2,first_column
	rts

set_up_screen:
	lea	palette(pc),a0
	lea	$180(a6),a1
	moveq	#31,d1
colour:	move.w	(a0)+,(a1)+
	dbf	d1,colour
	lea	panel(pc),a0
	move.l	a4,a1
	add.l	#sheet-start+SHEET_PANEL,a1
	move.l	#SHEET_PLANE,d1
	moveq	#2,d2
	bsr.w	point_planes
	bsr.w	swap_pages

	lea	addresses(pc),a0
	move.l	a4,d0
	moveq	#(addresses_end-addresses)/4-1,d1
address:
	add.l	d0,(a0)+
	dbf	d1,address
	lea	state(pc),a0
	moveq	#0,d0
	bsr.w	scroll_init

	move.w	#$30,$9c(a6)
next_frame:
	btst	#5,$1f(a6)
	beq.s	next_frame
	lea	copper(pc),a0
	move.l	a0,$80(a6)
	move.w	d0,$88(a6)
	move.w	#$81a0,$96(a6)		; bitplane, Copper and sprite DMA
	rts

	include	layer.s
	include	scroll.s

copper:	dc.w	$8e,RANGE_DIWSTRT,$90,RANGE_DIWSTOP,$92,RANGE_DDFSTRT,$94,RANGE_DDFSTOP,$1fc,0
	dc.w	$100,RANGE_BPLCON0,$104,RANGE_BPLCON2,$108,LINE_BYTES-FETCH_BYTES,$10a,LINE_BYTES-FETCH_BYTES
	dc.w	$1001,$fffe,$102,0
playfield:
	dc.w	$e0,0,$e2,0,$e4,0,$e6,0,$e8,0,$ea,0,$ec,0,$ee,0
hole1:	dcb.b	16,0
hole2:	dcb.b	12,0
	ifne	PANEL_LINE/256-RANGE_PASSES_LINE_255
	dc.w	$ffdf,$fffe
	endc
	dc.w	(PANEL_LINE&255)*256+1,$fffe
panel:	dc.w	$e0,0,$e2,0,$e4,0,$e6,0,$e8,0,$ea,0
	dc.w	$100,$3200,$102,0,$108,0,$10a,0,$9c,$8010
	dc.w	$ffff,$fffe

; Offsets from the start, until the program adds its own address.
addresses:
context:
	dc.l	tiles-start,map-start
state:	dc.l	schedule-start,template-start,variables-start+LISTS,hole1-start,hole2-start,scroll_from_tiles-start
	dc.l	context-start
addresses_end:
	dcb.b	SCROLL_STATE-(addresses_end-state),0

palette:	incbin	"range.palette.bin"
level:		incbin	"level.txt"
		even
schedule:	incbin	"range.schedule.bin"
template:	incbin	"range.chip.bin"
tiles:		incbin	"range.tiles.bin"
map:		incbin	"range.map.bin"
sheet:		incbin	"range.foreground.bin"
variables:
