; SPDX-License-Identifier: 0BSD
; The program in a .prg: it unpacks the picture that follows it and shows it until space is pressed.

        .include "basic_start.asm"

start   sei
        lda #$0b                ; display off
        sta $d011
        lda #<packed
        sta unzx0.source
        lda #>packed
        sta unzx0.source+1
        lda border
        sta $d020
        lda #<PICTURE
        sta unzx0.target
        lda #>PICTURE
        sta unzx0.target+1
        jsr unzx0
        lda border
        ldx multicolour
        jsr show_picture
        lda #$7f                ; the keyboard row that holds space
        sta $dc00
        lda #$10
-       bit $dc01
        bne -
        jmp ($fffc)

        .include "unzx0.asm"
        .include "show_picture.asm"

; beam-c64 appends these.
border = *
multicolour = * + 1
packed = * + 2
