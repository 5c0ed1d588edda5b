; SPDX-License-Identifier: 0BSD
; Part of sprites.asm: sprites that cross an edge of the screen, or are taller than a band.

unseen  clc
        rts
clipped sty frame
        .if SPRITES_ROW_TEST
        lda all_lines
        lsr a
        lsr a
        lsr a
        sta extent+2
        .endif
        ldx #0
        jsr find_span
        bcs unseen
        ldx #2
        jsr find_span
        bcs unseen
        lda #BAND_ROWS-1
        cmp first+2
        bcc _last
        lda #BAND_ROWS
        cmp end+2
        bcs _last
        jsr band
        lda #BAND_ROWS
        sta first+2
_last   lda end+2

; Draws the rows from first up to A, which must be in one band.
band    asl a
        asl a
        asl a
        sta bottom
        lda first+2
        asl a
        asl a
        asl a
        sta top
        lda first
        .rept RECORD_BYTES / 2
        asl a
        .endrept
        sta at
        lda origin+2
        adc first+2
        sbc #MARGIN-1
        tax
        lda origin
        clc
        adc first
        sbc #MARGIN-1
        clc
        #log_cell
        ldy top
        sec
        sbc row_offsets,y
        sta screen
        bcs +
        dec screen+1
+       lda end
        sec
        sbc first
        sta columns_left
        clc
        sbc row_offsets,y
        ldy bottom
        clc
        adc row_offsets-8,y
        sta log_box,x
        lda next
        pha
        ldy frame
        clc
        jsr from_tables
        pla
        cmp next
        bne +
        dec logged              ; so that the log never has more entries than there are spares
+       clc
        rts

; Finds which of the sprite's columns (X = 0) or rows (X = 2) are on the screen. Sets the carry if none are.
find_span
        lda x_position,x
        clc
        adc #8*MARGIN
        tay
        lda x_position+1,x
        adc #0
        cmp #2
        bcs _done
        lsr a
        tya
        ror a
        lsr a
        lsr a
        sta origin,x
        lda #MARGIN
        sec
        sbc origin,x
        bcs +
        lda #0
+       sta first,x
        lda edge,x
        sec
        sbc origin,x
        bcs +
        lda #0
+       cmp extent,x
        bcc +
        lda extent,x
+       sta end,x
        lda first,x
        cmp end,x
_done   rts
