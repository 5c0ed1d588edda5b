; SPDX-License-Identifier: 0BSD
; Draws the frames of an animation from beam-c64 animate, in a loop. For 64tass. It sets no register and takes
; no interrupt, and trusts its data. c64-formats.md gives the steps.
;
; animate.init  A and X are the low and high byte of a table's address. It draws the first frame
; animate.step  draws the next frame, from the top down
; Out:   A is how many video frames that frame is to stay
; Takes: A, X, Y, seven bytes of stack, and 16 bytes of zero page from ANIMATE_ZERO_PAGE, which it keeps between
;        calls. It must run from RAM, with I/O banked in and the decimal flag clear
;
; The table has four words: where the buffer has its bitmap, screen RAM, colour RAM and steps. Three bytes follow:
; the pages that those three planes are drawn to. Characters have 0 for the bitmap's page. A hires bitmap has
; screen RAM in place of colour RAM, both times.

        .weak
ANIMATE_ZERO_PAGE = $90
        .endweak
        .cerror ANIMATE_ZERO_PAGE < 2 || ANIMATE_ZERO_PAGE > $100 - 16, "ANIMATE_ZERO_PAGE needs 16 bytes within $02-$ff"

animate .proc
TABLE_BYTES = 11

        .virtual ANIMATE_ZERO_PAGE
next_byte .word ?               ; of the steps
next_cell .word ?               ; of the pool
cell    .word ?                 ; on the screen
from    .word ?                 ; a bitmap's or screen RAM's bytes
to      .word ?
from_colour .word ?
to_colour .word ?
source  .byte ?                 ; a cell of the pool
count   .byte ?                 ; less 1
        .endvirtual

init    sta from
        stx from+1
        ldy #TABLE_BYTES - 1
-       lda (from),y
        sta bitmaps,y
        dey
        bpl -
        lda steps
        sta next_byte
        lda steps+1
        sta next_byte+1
        iny
        sty next_cell
        sty next_cell+1
        jsr step
        tay
        ldx #3
-       lda next_byte,x         ; and next_cell
        sta second_step,x
        dex
        bpl -
        tya
        rts

rewind  ldx #3
-       lda second_step,x
        sta next_byte,x
        dex
        bpl -
step    jsr fetch
        beq rewind
        pha
        sty cell
        sty cell+1
        bne command             ; always

skip    adc cell                ; the carry is clear
        sta cell
        bcc command
        inc cell+1
command jsr fetch
        clc
        bmi run
        bne skip
        pla
        rts

run     tay
        and #$1f
        sta count
        cpy #$a0
        bcc _new
        cpy #$c0
        bcs _old
        lda cell
        ldx cell+1
        bcc _draw
_old    jsr fetch
        sta source
        jsr fetch
        tax
        lda source
        jmp _draw
_new    ldy next_cell
        ldx next_cell+1
        sec
        adc next_cell
        sta next_cell
        tya
        bcc _draw
        inc next_cell+1

_draw   sta source              ; X has its high byte
        clc
        adc screens
        sta from
        txa
        adc screens+1
        sta from+1
        lda source              ; no sum passes $ffff, so the carry stays clear
        adc colours
        sta from_colour
        txa
        adc colours+1
        sta from_colour+1
        lda cell
        sta to
        sta to_colour
        lda cell+1
        adc screen_page
        sta to+1
        lda cell+1
        adc colour_page
        sta to_colour+1
        ldy count
-       lda (from),y
        sta (to),y
        lda (from_colour),y
        sta (to_colour),y
        dey
        bpl -
        lda bitmap_page
        beq _drawn

        txa                     ; a bitmap has 8 bytes a cell
        .for bit_number in range(3)
        asl source
        rol a
        .endfor
        tax
        lda source
        adc bitmaps
        sta from
        txa
        adc bitmaps+1
        sta from+1
        lda cell+1
        .for bit_number in range(3)
        asl to
        rol a
        .endfor
        adc bitmap_page
        sta to+1
        ldx count
        iny
-       .for line in range(8)
        lda (from),y
        sta (to),y
        iny
        .endfor
        dex
        bpl -

_drawn  ldx count
        inx
        txa
        clc
        jmp skip

; The next byte of the steps, with its flags. Y is 0.
fetch   ldy #0
        lda (next_byte),y
        inc next_byte
        bne +
        inc next_byte+1
+       ora #0
        rts

bitmaps .word 0                 ; the table
screens .word 0
colours .word 0
steps   .word 0
bitmap_page .byte 0
screen_page .byte 0
colour_page .byte 0
second_step .fill 4, 0
        .endproc
