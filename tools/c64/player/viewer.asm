; SPDX-License-Identifier: 0BSD
; The program in a .prg: it unpacks the picture that follows it and shows it until space is pressed.

        .include "viewer_start.asm"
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
        .include "viewer_end.asm"
        .include "show_picture.asm"

; beam-c64 appends these.
border = *
multicolour = * + 1
packed = * + 2
