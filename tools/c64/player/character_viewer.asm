; SPDX-License-Identifier: 0BSD
; The program in a .prg of characters: it unpacks the picture that follows it and shows it until space is pressed.

SET     = $3800

        .virtual SET - 2007     ; what it unpacks
d011    .byte ?
d016    .byte ?
d020    .fill 5
screen  .fill 1000
colours .fill 1000
        .endvirtual

        .include "viewer_start.asm"
        lda #<d011
        sta unzx0.target
        lda #>d011
        sta unzx0.target+1
        jsr unzx0
        ldx #250
-       .for quarter := -1, quarter < 999, quarter += 250
        lda screen + quarter,x
        sta $0400 + quarter,x
        lda colours + quarter,x
        sta $d800 + quarter,x
        .endfor
        dex
        bne -
        ldx #4
-       lda d020,x
        sta $d020,x
        dex
        bpl -
        lda #$10 | SET >> 10    ; screen RAM at $0400
        sta $d018
        lda d016
        sta $d016
        lda d011
        sta $d011
        .include "viewer_end.asm"

packed                          ; beam-c64 appends it
