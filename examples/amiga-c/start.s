; Moves the program from where the boot block put it to the address that it is linked for, and calls main.
; 0BSD: use it as you like.

	xref	_main,linked,bss_start,bss_end

MOVER	equ	$100			; among the user's interrupt vectors, which an Amiga never takes

start:	bra.w	begin
	dc.l	0			; it needs no more than its own size from Kickstart, as it then takes all memory

begin:	lea	start(pc),a0
	move.l	#linked,a1		; not #start, which vasm would make relative
	move.l	a1,sp			; the stack lies below the program
	move.l	#bss_start,a2
	lea	moved-start(a1),a3
	lea	MOVER,a4
	move.l	mover(pc),(a4)		; the loop runs from a place that it does not overwrite
	move.l	mover+4(pc),4(a4)
	jmp	(a4)

mover:	move.l	(a0)+,(a1)+
	cmp.l	a2,a1
	bne.s	mover
	jmp	(a3)

moved:	clr.l	(a1)+
	cmp.l	#bss_end,a1
	bcs.s	moved
	jmp	_main
