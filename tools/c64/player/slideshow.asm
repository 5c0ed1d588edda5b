; SPDX-License-Identifier: 0BSD
; Bundle 0 of a Sparkle 3.4 disk whose other bundles are pictures. It shows each while it loads the next, goes on
; four seconds later or when space is pressed, and begins again after the last.
;
; -D BY_COLUMNS=1 is for pictures in the column layout, and 0 for the koala layout

SPARKLE_LOAD = $019c
SPARKLE_LOAD_NEXT = $021c
LOADED = $6000
FRAMES = 200

; A bundle's last byte has the border colour in its low nibble, and these bits.
SETTINGS = $0100
MULTICOLOUR = $10
IS_ONLY = $40
IS_LAST = $80

        * = $1000
        sei
        lda #$35
        sta $01
        lda #<ignore_nmi        ; RESTORE, with the KERNAL banked out
        sta $fffa
        lda #>ignore_nmi
        sta $fffb
        lda #$7f                ; the keyboard row that holds space
        sta $dc00
        jsr blank
        lda #0
        sta $d020
        lda #1
        jsr SPARKLE_LOAD

slide   jsr blank
        jsr arrange
        jsr next_frame
        lda SETTINGS
        and #MULTICOLOUR
        beq +
        lda #1
+       tax
        lda SETTINGS
        jsr show
-       bit SETTINGS
        bvs -
        bmi _first
        jsr SPARKLE_LOAD_NEXT
        jmp _pause
_first  lda #1
        jsr SPARKLE_LOAD

_pause  ldx #FRAMES
-       jsr next_frame
        lda $dc01
        and #$10
        beq slide
        dex
        bne -
        beq slide

blank   jsr next_frame
        lda #$0b
        sta $d011
        rts

; Returns on raster line 256, below the picture.
next_frame
-       bit $d011
        bmi -
-       bit $d011
        bpl -
        rts

ignore_nmi
        rti

; Either way the picture is shown from a copy, which the loader leaves alone.
        .if BY_COLUMNS != 0
COLUMNS = LOADED
arrange = show_columns.arrange
show    = show_columns.show_picture
        .include "show_columns.asm"
        .else
PICTURE = $2000
PICTURE_SCREEN = $0400
show    = show_picture
arrange ldx #0
-       .for page := 0, page <= 10000, page += $100
        lda LOADED + page,x
        sta PICTURE + page,x
        .endfor
        inx
        beq +
        jmp -
+       rts
        .include "show_picture.asm"
        .endif
