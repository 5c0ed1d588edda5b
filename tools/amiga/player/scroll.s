; Scrolls a sprite layer. 0BSD: use it as you like. Include layer.s too, which says what your Copper list needs.
; It uses no interrupts, and changes d0-d1 and a0-a1 only. It needs blitter DMA, and takes the blitter, with BLTPRI set,
; during scroll_init, scroll_move and scroll_frame. It may leave a blit running: wait for the blitter before you use it.
;
; A list shows a pair of pixels, and the blitter takes PERIOD frames to make another ready. So the screen follows the
; game PERIOD frames behind, which gives just that much warning of each new pair.
; tools/amiga/model/stopwatch.c has the cycles of each part.

; The state, which you provide: SCROLL_STATE bytes of any memory. Fill in the first seven before scroll_init.
SCROLL_SCHEDULE	equ	0		; the schedule buffer
SCROLL_TEMPLATE	equ	4		; the chip buffer, which can be anywhere, and is not needed after scroll_init
SCROLL_CHIP	equ	8		; CHIP_RAM_BYTES of chip RAM
SCROLL_HOLE1	equ	12		; the two holes in your Copper list. If you swap lists, change these each frame
SCROLL_HOLE2	equ	16
SCROLL_SOURCE	equ	20		; scroll_from_tiles, scroll_from_buffers or a routine of your own
SCROLL_CONTEXT	equ	24		; what that gets in a1
SCR_PIXEL	equ	28		; .l where the game is, less the lead
SCR_FRACTION	equ	32		; .w and its 256ths
SCR_TOP_SPEED	equ	34		; .w
SCR_OLDEST	equ	36		; .w an offset in SCR_HISTORY
SCR_FRAMES	equ	38		; .w that the job has still to run. A job makes a list ready for a pair
SCR_NEXT	equ	40		; .l its next patches
SCR_JOB_LIST	equ	44		; .l its record in SCR_LISTS
SCR_JOB_RING	equ	48		; .l its first column's entry in SCR_RING
SCR_JOB_VALUE	equ	52		; .w its offset among a fill's values
SCR_JOB_STEP	equ	54		; .w its position, in steps of 16 px
SCR_LIST_DUE	equ	56		; .b set if it has to copy words into the list
SCR_AREA_DUE	equ	57		; .b or into the area
SCR_PAIRS	equ	58		; .w the last even pair that had a job, and .w the last odd one
SCR_BANK_BIT	equ	62		; .w of a position
SCR_FIRST	equ	64		; .w the ring's first column, which does not wrap
SCR_COLUMN	equ	66		; .w the same in the picture
SCR_SLOT	equ	68		; .w its buffer
SCR_EARLY	equ	70		; .w pixels: with a spare buffer, columns are fetched half a step early
SCR_HISTORY	equ	72		; SCR_PIXEL in the last PERIOD frames
SCR_LISTS	equ	104		; four records
SCR_RING	equ	364		; the buffers' addresses twice over, after the last one's, so that an index need not wrap
SCROLL_STATE	equ	628

; A list's record
SCL_LIST	equ	0
SCL_AREA	equ	4
SCL_STEP	equ	8		; .w whose words it holds
SCL_SPRITES	equ	10		; each channel's address
SCL_SIZE	equ	64

; The schedule
SCH_LIST_BYTES	equ	0		; .l
SCH_AREA_BYTES	equ	4		; .l
SCH_LINES	equ	8
SCH_COLUMNS	equ	10
SCH_WORLD	equ	12
SCH_PERIOD	equ	14
SCH_BANKS	equ	16
SCH_LEAD	equ	18
SCH_BUFFERS	equ	20
SCH_CHANNELS	equ	22
SCH_PATCHES	equ	86

;   a0   the state
;   d0.l the first position, from 0 to the picture's width less one
scroll_init:
	movem.l	d2-d7/a2-a6,-(sp)
	move.l	a0,a5
	move.l	SCROLL_SCHEDULE(a5),a4
	move.w	SCH_LEAD(a4),a0
	sub.l	a0,d0
	move.l	d0,d7
	move.l	d0,SCR_PIXEL(a5)
	lea	SCR_HISTORY(a5),a0
	moveq	#7,d1
scroll_init_history:
	move.l	d0,(a0)+
	dbf	d1,scroll_init_history
	clr.w	SCR_FRACTION(a5)
	clr.w	SCR_OLDEST(a5)
	clr.w	SCR_SLOT(a5)
	move.l	#512,d0
	divu	SCH_PERIOD(a4),d0
	move.w	d0,SCR_TOP_SPEED(a5)
	move.l	#$00010000,SCR_PAIRS(a5)	; an odd pair for the even one and an even for the odd, which match none
	move.w	#$8000,SCR_JOB_STEP(a5)	; far from any first position
	move.w	SCH_BANKS(a4),d2
	subq.w	#1,d2
	move.w	d2,d0
	lsl.w	#4,d0
	move.w	d0,SCR_BANK_BIT(a5)

	move.l	SCROLL_CHIP(a5),a0
	lea	SCR_LISTS(a5),a2
scroll_init_bank:
	bsr.w	scroll_init_list
	bsr.w	scroll_init_list
	move.l	a0,SCL_AREA-SCL_SIZE(a2)
	move.l	a0,SCL_AREA-2*SCL_SIZE(a2)
	move.l	SCH_AREA_BYTES(a4),d0
	bsr.w	scroll_clear
	dbf	d2,scroll_init_bank

	move.w	SCH_BUFFERS(a4),d2
	move.w	d2,d1
	lsl.w	#2,d1
	lea	SCR_RING(a5),a2
scroll_init_buffer:
	move.l	a0,SCR_RING-4(a5)
	move.l	a0,0(a2,d1.w)
	move.l	a0,(a2)+
	moveq	#2,d0			; control words come before and after the lines
	add.w	SCH_LINES(a4),d0
	lsl.w	#2,d0
	bsr.s	scroll_clear
	subq.w	#1,d2
	bne.s	scroll_init_buffer

	move.w	SCH_BUFFERS(a4),d2
	move.w	d2,d1
	sub.w	SCH_COLUMNS(a4),d1
	lsl.w	#3,d1
	move.w	d1,SCR_EARLY(a5)
	move.l	d7,a0
	sub.w	d1,a0
	move.l	a0,d0
	asr.l	#4,d0
	move.w	d0,SCR_FIRST(a5)
	move.w	d0,SCR_COLUMN(a5)
scroll_init_column:
	subq.w	#1,d2
	bsr.w	scroll_fetch
	tst.w	d2
	bne.s	scroll_init_column
	bsr.w	scroll_start_job
scroll_init_patch:
	bsr.w	scroll_patch
	tst.w	SCR_FRAMES(a5)
	bne.s	scroll_init_patch
	bsr.w	scroll_wait
	bsr.w	scroll_show
	bra.w	scroll_leave

scroll_init_list:
	move.l	a0,SCL_LIST(a2)
	move.w	#$8000,SCL_STEP(a2)
	lea	SCL_SIZE(a2),a2
	move.l	SCROLL_TEMPLATE(a5),a1
	move.l	SCH_LIST_BYTES(a4),d0
scroll_init_copy:
	move.l	(a1)+,(a0)+
	subq.l	#4,d0
	bne.s	scroll_init_copy
	rts

scroll_clear_long:
	clr.l	(a0)+
scroll_clear:
	subq.l	#4,d0
	bpl.s	scroll_clear_long
	rts

; As layer_colours, with the state in a0. Call it at any time after scroll_init.
scroll_colours:
	movem.l	d3/a3,-(sp)
	lea	SCR_LISTS(a0),a3
	move.l	SCROLL_SCHEDULE(a0),a0
	move.w	SCH_BANKS(a0),d3
	add.w	d3,d3
scroll_colour_list:
	move.l	SCL_LIST(a3),a0
	bsr.w	layer_colours
	lea	SCL_SIZE(a3),a3
	subq.w	#1,d3
	bne.s	scroll_colour_list
	movem.l	(sp)+,d3/a3
	rts

; As scroll_move, at the asset's own speed: d0.w is 1 to move the view right, -1 left, or 0 to rest.
scroll_frame:
	asl.w	#8,d0
	add.w	d0,d0

; Call this once a frame, after the layer's last line and before line 16. It returns when its last blit has begun.
;   a0   the state
;   d0.w how far the view moves right, or if negative left, in 256ths of a pixel. It is held to the asset's speed
; Returns in d0.l the position that the coming frame shows: the sum of the moves up to PERIOD calls ago. It does not wrap.
scroll_move:
	movem.l	d2-d7/a2-a6,-(sp)
	move.l	a0,a5
	move.l	SCROLL_SCHEDULE(a5),a4
	move.w	SCR_TOP_SPEED(a5),d1
	cmp.w	d1,d0
	bgt.s	scroll_hold
	neg.w	d1
	cmp.w	d1,d0
	bge.s	scroll_advance
scroll_hold:
	move.w	d1,d0
scroll_advance:
	add.w	SCR_FRACTION(a5),d0
	move.b	d0,SCR_FRACTION+1(a5)
	asr.w	#8,d0
	ext.l	d0
	add.l	SCR_PIXEL(a5),d0
	move.l	d0,SCR_PIXEL(a5)
	move.w	SCR_OLDEST(a5),d1
	move.l	SCR_HISTORY(a5,d1.w),d7
	move.l	d0,SCR_HISTORY(a5,d1.w)
	subq.w	#4,d1
	bpl.s	scroll_remembered
	move.w	SCH_PERIOD(a4),d1
	subq.w	#1,d1
	lsl.w	#2,d1
scroll_remembered:
	move.w	d1,SCR_OLDEST(a5)
	bsr.s	scroll_show
	bsr.w	scroll_turn_ring
	bsr.w	scroll_start_job
	tst.w	SCR_FRAMES(a5)
	beq.s	scroll_leave
	bsr.w	scroll_patch
scroll_leave:
	move.w	SCH_LEAD(a4),d0
	ext.l	d0
	add.l	d7,d0
	movem.l	(sp)+,d2-d7/a2-a6
	rts

; Returns in a2 the record of the list for position d0.w.
scroll_find_list:
	lea	SCR_LISTS(a5),a2
	btst	#1,d0
	beq.s	scroll_find_bank
	lea	SCL_SIZE(a2),a2
scroll_find_bank:
	and.w	SCR_BANK_BIT(a5),d0
	beq.s	scroll_found
	lea	2*SCL_SIZE(a2),a2
scroll_found:
	rts

; Shows position d7: gives each channel its control words, and links the list in.
scroll_show:
	move.w	d7,d0
	bsr.s	scroll_find_list
	moveq	#14,d1
	and.w	d7,d1
	lsr.w	#1,d1
	neg.w	d1
	swap	d1			; SPRxPOS goes down by one for each pair
	btst	#0,d7
	bne.s	scroll_show_channels
	addq.w	#1,d1			; and a pair's first pixel has the odd x, which is in SPRxCTL
scroll_show_channels:
	lea	SCL_SPRITES(a2),a0
	lea	SCH_CHANNELS+2(a4),a1
	moveq	#7,d2
scroll_show_channel:
	move.l	(a0)+,a3
	move.l	(a1),d0
	add.l	d1,d0
	move.l	d0,(a3)
	addq.l	#8,a1
	dbf	d2,scroll_show_channel
	move.l	SCL_LIST(a2),a0
	move.l	SCH_LIST_BYTES(a4),d0
	movem.l	SCROLL_HOLE1(a5),a2-a3
	bra.w	layer_link

; Keeps in the ring the columns that position d7 shows. A new one takes the buffer of one that has left the screen.
scroll_turn_ring:
	move.l	d7,a0
	sub.w	SCR_EARLY(a5),a0
	move.l	a0,d2
	asr.l	#4,d2
	sub.w	SCR_FIRST(a5),d2
	beq.s	scroll_found
	add.w	d2,SCR_FIRST(a5)
	move.w	SCR_COLUMN(a5),d0
	bsr.s	scroll_add_columns
	move.w	d0,SCR_COLUMN(a5)
	move.w	SCR_SLOT(a5),d0
	move.w	SCH_BUFFERS(a4),d1
	bsr.s	scroll_add
	move.w	d0,SCR_SLOT(a5)
	addq.w	#1,d2			; moving left, the new column is the first
	beq.s	scroll_fetch
	move.w	d1,d2
	subq.w	#1,d2

; Fills the buffer of the ring's column d2.
scroll_fetch:
	move.w	d2,d0
	bsr.s	scroll_find_buffer
	move.l	(a0),a0
	addq.l	#4,a0
	move.w	SCR_COLUMN(a5),d0
	bsr.s	scroll_add_columns
	move.w	SCH_LINES(a4),d1
	move.l	SCROLL_SOURCE(a5),-(sp)
	move.l	SCROLL_CONTEXT(a5),a1
	rts

scroll_add_columns:
	move.w	SCH_WORLD(a4),d1
; Adds d2 to d0, modulo d1.
scroll_add:
	add.w	d2,d0
scroll_wrap:
	sub.w	d1,d0
	bpl.s	scroll_wrap
scroll_wrap_back:
	add.w	d1,d0
	bmi.s	scroll_wrap_back
	rts

; Returns in a0 the entry of the ring's column d0.
scroll_find_buffer:
	add.w	SCR_SLOT(a5),d0
	lsl.w	#2,d0
	lea	SCR_RING(a5),a0
	add.w	d0,a0
scroll_done:
	rts

; Starts a job if the game has come to a pair that no list holds. The last job is over by then, and this list is not
; on the screen, as a pair takes PERIOD frames to cross.
scroll_start_job:
	move.l	SCR_PIXEL(a5),d2
	move.w	d2,d0
	moveq	#2,d1
	and.w	d2,d1
	asr.l	#1,d2
	cmp.w	SCR_PAIRS(a5,d1.w),d2
	beq.s	scroll_done
	move.w	d2,SCR_PAIRS(a5,d1.w)
	moveq	#14,d1
	and.w	d0,d1
	move.w	d1,SCR_JOB_VALUE(a5)
	bsr.w	scroll_find_list
	move.l	a2,SCR_JOB_LIST(a5)
	move.w	SCH_PERIOD(a4),SCR_FRAMES(a5)
	lea	SCH_PATCHES(a4),a0
	move.l	a0,SCR_NEXT(a5)
	asr.l	#3,d2
	cmp.w	SCR_JOB_STEP(a5),d2
	sne	SCR_AREA_DUE(a5)
	move.w	d2,SCR_JOB_STEP(a5)
	move.w	d2,d0
	sub.w	SCR_FIRST(a5),d0
	bsr.s	scroll_find_buffer
	move.l	a0,SCR_JOB_RING(a5)
	cmp.w	SCL_STEP(a2),d2
	sne	SCR_LIST_DUE(a5)
	move.w	d2,SCL_STEP(a2)
	rts

; In a new step, the sprites of the job's list are other buffers.
scroll_point_sprites:
	move.l	SCR_JOB_LIST(a5),a2
	move.l	SCR_JOB_RING(a5),a0
	move.l	SCL_LIST(a2),a3
	move.l	SCL_AREA(a2),d3
	lea	SCL_SPRITES(a2),a2
	lea	SCH_CHANNELS(a4),a1
	moveq	#7,d2
scroll_point:
	moveq	#0,d0
	move.w	6(a1),d0
	bpl.s	scroll_point_at_area
	move.w	(a1),d0
	lsl.w	#2,d0
	move.l	0(a0,d0.w),d0
	bra.s	scroll_pointed
scroll_point_at_area:
	add.l	d3,d0
scroll_pointed:
	move.l	d0,(a2)+
	move.w	d0,6(a3)
	swap	d0
	move.w	d0,2(a3)
	addq.l	#8,a1
	addq.l	#8,a3
	dbf	d2,scroll_point
	rts

; From here on a6 is DMACONR, which is read most, so other registers are 2 less than their offsets.
; The first read is for early Agnus chips, which are late to say that they are busy.
scroll_wait:
	tst.b	(a6)
scroll_busy:
	btst	#6,(a6)
	bne.s	scroll_busy
	rts

; A WAIT keeps its line: D = A | C, where A is the old word under the mask in d6.
scroll_fill_masked:
	bsr.s	scroll_wait
	move.w	#$09fa,$40-2(a6)
	move.w	d6,$44-2(a6)
	move.w	d6,$46-2(a6)
	move.l	a3,$50-2(a6)
	move.l	a3,$54-2(a6)
	move.w	d0,$64-2(a6)
	move.w	d0,$66-2(a6)
	move.w	d4,$70-2(a6)
	move.w	d1,$58-2(a6)
	bra.s	scroll_plain_fills

; Does this frame's share of the job.
scroll_patch:
	lea	$dff002,a6
	move.w	(a6),-(sp)
	move.w	#$8400,$96-2(a6)	; BLTPRI, or waiting for the blitter would take one cycle in four from it
	move.l	SCR_JOB_LIST(a5),a2
	move.l	SCL_LIST(a2),a2
	move.l	SCR_NEXT(a5),a1
	move.w	SCR_JOB_VALUE(a5),d3
	moveq	#6,d5			; BBUSY
	move.w	(a1)+,d2
scroll_plain_fills:
	bsr.s	scroll_wait
	move.l	#$01aa0000,$40-2(a6)	; D = C
	bra.s	scroll_fill_next
scroll_fill:
	move.l	(a1)+,a3
	add.l	a2,a3
	move.w	(a1)+,d0
	move.w	(a1)+,d1
	move.w	2(a1,d3.w),d4
	move.w	(a1),d6
	lea	18(a1),a1
	bne.s	scroll_fill_masked
	tst.b	(a6)
scroll_fill_wait:
	btst	d5,(a6)
	bne.s	scroll_fill_wait
	move.l	a3,$54-2(a6)
	move.w	d0,$66-2(a6)
	move.w	d4,$70-2(a6)
	move.w	d1,$58-2(a6)
scroll_fill_next:
	dbf	d2,scroll_fill

	move.l	SCR_JOB_RING(a5),a4
	move.b	SCR_LIST_DUE(a5),d3
	bsr.s	scroll_copies
	move.l	SCR_JOB_LIST(a5),a2
	move.l	SCL_AREA(a2),a2
	move.b	SCR_AREA_DUE(a5),d3
	bsr.s	scroll_copies
	move.l	SCROLL_SCHEDULE(a5),a4
	move.l	a1,SCR_NEXT(a5)
	move.w	(sp)+,d0
	not.w	d0
	and.w	#$0400,d0
	move.w	d0,$96-2(a6)		; BLTPRI as it was
	subq.w	#1,SCR_FRAMES(a5)
	bne.s	scroll_patched
	tst.b	SCR_LIST_DUE(a5)
	bne.w	scroll_point_sprites
scroll_patched:
	rts

; Does the group of copies at a1, from the buffers listed at a4 into a2, if d3.b is set. Leaves a1 after the group.
scroll_copies:
	move.w	(a1)+,d2
	beq.s	scroll_patched
	tst.b	d3
	bne.s	scroll_copies_due
	mulu	#12,d2
	add.l	d2,a1
	rts
scroll_copies_due:
	bsr.w	scroll_wait
	move.w	#$09f0,$40-2(a6)	; D = A
	move.l	#$ffffffff,$44-2(a6)
	move.w	#2,$64-2(a6)
	subq.w	#1,d2
scroll_copy:
	move.l	(a1)+,a3
	add.l	a2,a3
	movem.w	(a1)+,d0-d1/d4/d6
	add.w	d4,d4
	add.w	d4,d4
	add.l	0(a4,d4.w),d6
	tst.b	(a6)
scroll_copy_wait:
	btst	d5,(a6)
	bne.s	scroll_copy_wait
	movem.l	d6/a3,$50-2(a6)
	move.w	d0,$66-2(a6)
	move.w	d1,$58-2(a6)
	dbf	d2,scroll_copy
	rts

; A source writes d1.w lines of the picture's column d0.w at a0, from the top down. The coming frame may show them,
; so it must keep ahead of the beam. It may change d0-d1 and a0-a1.

; Its context is a long, BUFFER_COLUMNS, and then each buffer's address. Only the buffers with the columns on screen
; and one more at each side need be in memory.
scroll_from_buffers:
	movem.l	d2-d7/a2-a5,-(sp)
	and.l	#$ffff,d0
	divu	2(a1),d0
	add.w	d0,a1
	add.w	d0,a1
	add.w	d0,a1
	move.l	4(a1,d0.w),a1
	swap	d0
	mulu	d1,d0
	lsl.l	#2,d0
	add.l	d0,a1
	lea	scroll_16_lines(pc),a5
	jmp	(a5)

; Its context is two addresses: the tiles and the map.
scroll_from_tiles:
	movem.l	d2-d7/a2-a5,-(sp)
	movem.l	(a1),a2-a3
	moveq	#15,d2
	add.w	d1,d2
	lsr.w	#4,d2
	mulu	d2,d0
	add.l	d0,a3
	add.l	d0,a3
	lea	scroll_tile(pc),a5
scroll_tile:
	moveq	#0,d0
	move.w	(a3)+,d0
	lsl.l	#6,d0
	lea	0(a2,d0.l),a1
; Copies them from a1, and goes on at a5 while there are more.
scroll_16_lines:
	sub.w	#16,d1
	bmi.s	scroll_last_lines
	movem.l	(a1)+,d0/d2-d7/a4
	movem.l	d0/d2-d7/a4,(a0)
	movem.l	(a1)+,d0/d2-d7/a4
	movem.l	d0/d2-d7/a4,32(a0)
	lea	64(a0),a0
	beq.s	scroll_fetched
	jmp	(a5)
scroll_last_lines:
	add.w	#15,d1
scroll_last_line:
	move.l	(a1)+,(a0)+
	dbf	d1,scroll_last_line
scroll_fetched:
	movem.l	(sp)+,d2-d7/a2-a5
	rts
