; The boot block's code: it loads the rest of the disk into chip RAM, takes the machine and jumps there.
; 0BSD: use it as you like. Kickstart calls it with ExecBase in a6 and an open trackdisk request in a1.

	bra.w	boot_start
boot_load:	dc.l	0		; bytes to read, in whole sectors
boot_need:	dc.l	0		; bytes of chip RAM, with those

boot_start:
	move.l	a1,a5
	move.l	boot_need(pc),d0
	moveq	#2,d1			; MEMF_CHIP
	jsr	-198(a6)		; AllocMem
	tst.l	d0
	beq.s	boot_failed
	move.l	d0,a4
	move.l	a5,a1
	move.w	#2,28(a1)		; CMD_READ
	move.l	boot_load(pc),36(a1)
	move.l	a4,40(a1)
	move.l	#1024,44(a1)
	jsr	-456(a6)		; DoIO
	tst.l	d0
	bne.s	boot_failed
	move.l	a5,a1
	move.w	#9,28(a1)		; TD_MOTOR, off
	clr.l	36(a1)
	jsr	-456(a6)
	lea	boot_take_over(pc),a5
	jsr	-30(a6)			; Supervisor

boot_failed:
	move.w	#$f00,$dff180		; a red screen
	bra.s	boot_failed

boot_take_over:
	move.w	#$2700,sr
	move.w	#$7fff,$dff09a
	move.w	#$7fff,$dff096
	jmp	(a4)
