; SPDX-License-Identifier: 0BSD
; Shows one screen that lies at COLUMNS in the column layout, as an .obm does. For 64tass.
; It copies the picture to COLUMNS_SHOWN in the koala layout, and the next may then be loaded over the first.
;
; In:    A is the border colour; X is 1 for multicolour and 0 for hires. I/O must be banked in, and BASIC
;        out if either picture reaches $a000
; Takes: A, X, Y, four bytes of stack, four bytes of zero page from COLUMNS_ZERO_PAGE, 10,001 bytes at
;        COLUMNS_SHOWN, and what show_picture.asm takes, with screen RAM at COLUMNS_SCREEN
; Time:  at most 176,000 cycles, which is nine frames with the display off
;
; The two halves can be called apart, to keep another picture on the screen for longer:
;   show_columns.arrange       takes no input and leaves the VIC-II alone; at most 157,000 cycles
;   show_columns.show_picture  takes A and X as above

        .weak
COLUMNS = $6000
COLUMNS_SHOWN = $2000
COLUMNS_SCREEN = $0400
COLUMNS_ZERO_PAGE = $fb
        .endweak
        .cerror COLUMNS_ZERO_PAGE < 2 || COLUMNS_ZERO_PAGE > $100 - 4, "COLUMNS_ZERO_PAGE needs 4 bytes within $02-$ff"
        .cerror COLUMNS < $200 || COLUMNS + 9501 > $d000, "the columns' 9,501 bytes must lie within $0200-$cfff"
        .cerror COLUMNS <= COLUMNS_SHOWN + 10000 && COLUMNS_SHOWN < COLUMNS + 9501, "the picture would overwrite its columns"

show_columns .block
PICTURE = COLUMNS_SHOWN
PICTURE_SCREEN = COLUMNS_SCREEN
source  = COLUMNS_ZERO_PAGE
target  = COLUMNS_ZERO_PAGE + 2

add     .macro pointer, distance
        clc
        lda \pointer
        adc #<(\distance)
        sta \pointer
        lda \pointer + 1
        adc #>(\distance)
        sta \pointer + 1
        .endmacro

        pha
        txa
        pha
        jsr arrange
        pla
        tax
        pla
        jmp show_picture

arrange lda #<COLUMNS
        sta source
        lda #>COLUMNS
        sta source+1
        lda #<PICTURE
        sta target
        lda #>PICTURE
        sta target+1
        ldx #40
_column ldy #0                  ; the line, from 0 to 199
_cell   .rept 8
        lda (source),y
        sta (target),y
        iny
        .endrept
        #add target, 320 - 8    ; Y has gone on by 8
        cpy #200
        bne _cell
        #add source, 200
        #add target, 8 - 25 * (320 - 8)
        dex
        bne _column

        ldx #250
_screen .for cell := -1, cell < 999, cell += 250
        lda COLUMNS + 8000 + cell,x
        sta PICTURE + 8000 + cell,x
        .endfor
        dex
        bne _screen

        ldy #0                  ; hires has no colours, and whatever is copied in their place does no harm
_pair   .for cell := 0, cell < 1000, cell += 250
        lda COLUMNS + 9000 + cell / 2,x
        sta PICTURE + 9001 + cell,y ; colour RAM ignores the high nibble
        lsr a
        lsr a
        lsr a
        lsr a
        sta PICTURE + 9000 + cell,y
        .endfor
        iny
        iny
        inx
        cpx #125
        bne _pair
        lda COLUMNS + 9500
        sta PICTURE + 10000
        rts

        .include "show_picture.asm"
        .cerror * > PICTURE_SCREEN && show_columns < PICTURE_SCREEN + 1000, "screen RAM would overwrite show_columns"
        .cerror * > PICTURE && show_columns <= PICTURE + 10000, "the picture would overwrite show_columns"
        .cerror * > COLUMNS && show_columns < COLUMNS + 9501, "the columns would overwrite show_columns"
        .endblock
