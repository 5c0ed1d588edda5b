; SPDX-License-Identifier: 0BSD
; The program in a .prg from a pixel packer. It draws the picture that follows it, and does nothing else.

PICTURE  = $a000                 ; writes go to the RAM under BASIC, and the decoders never read it
PICTURE_SCREEN  = $8400

        .include "basic_start.asm"

start   ldx #7
-       lda pointers,x
        sta decode.source,x
        dex
        bpl -
        .if QUICK != 0
        ldy #>(PICTURE + $2000 - PICTURE_SCREEN)
        inx
        txa
_wipe   sta PICTURE_SCREEN,x
        inx
        bne _wipe
        inc _wipe+2
        dey
        bne _wipe
        .endif
        lda border
        sta $d020
        lda #$3b                ; bitmap mode
        sta $d011
        lda #$18                ; multicolour; and screen RAM at PICTURE_SCREEN, the bitmap at PICTURE
        .if MCM != 0
        sta $d016
        .endif
        sta $d018
        lda #$95                ; the VIC's bank at $8000
        sta $dd00
        .if MCM != 0
        lda packed
        sta $d021
        .endif
        jsr decode
        jmp *

pointers .word packed, PICTURE, PICTURE_SCREEN, $d800

        .if QUICK != 0
UNPIXEL_QUICK_WORK = $4000
decode  = unpixel_quick
        .include "unpixel_quick.asm"
        .else
UNPIXEL_WORK = $4000
UNPIXEL_CLEARS = PICTURE + $2000 - UNPIXEL_WORK
UNPIXEL_MULTICOLOUR = MCM
UNPIXEL_HIRES = 1 - MCM
decode  = unpixel
        .include "unpixel.asm"
        .endif

; beam-c64 appends these.
border  = *
packed  = * + 1
