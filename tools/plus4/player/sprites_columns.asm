; SPDX-License-Identifier: 0BSD
; Part of sprites.asm: drawing from the tables.

; Draws columns_left columns, between the lines top and bottom. X holds next all the while.
walk    .block
start   lda y_position
        and #7
        eor #7
        sta shift
        ldx next
        lda glyph_high,x
        ora spare_page
        sta target+1
column  ldy at
        lda (record),y
        adc shift
        sta strip
        iny
        lda (record),y
        adc bank
        sta strip+1
        sta data+1
        clc
        adc mask_pages
        sta mask+1
        iny
        .if !SPRITES_ROW_TEST
        lda (record),y
        adc shift
        sta flags
        iny
        lda (record),y
        adc bank
        sta flags+1
        iny
        .endif
        sty at
        ldy top
        bpl cell

column_done
        clc
        dec columns_left
        beq done
        inc screen
        bne column
        inc screen+1
        bne column
done    stx next
        rts

strip_crosses
        pha
        lda strip+1
        adc #0
        sta data+1
        adc mask_pages
        sta mask+1
        pla
        bcc strip_ready
target_crosses
        lda glyph_high,x
        ora spare_page
        sta target+1
        bne target_ready

; The carry is clear from here to the end of a cell.
        .if !SPRITES_ROW_TEST
empty   tya
        .endif
advance adc #8
        tay
        cpy bottom
        bcs column_done
cell
        .if !SPRITES_ROW_TEST
        lda (flags),y
        beq empty
        sta flag
        .endif
        sty line
        tya
        adc strip
        bcs strip_crosses
strip_ready
        sta data
        sta mask
        lda glyph_low,x
        sta target
        beq target_crosses
target_ready
        lda row_offsets,y
        tay
        lda (screen),y
        sta under,x
        txa
        ora #$80
        sta (screen),y
        ldy under,x
        inx
        lda glyph_low,y
        sta source
        lda glyph_high,y
        ora charset
        sta source+1
        ldy #0
        .if !SPRITES_ROW_TEST
        bit flag
        bpl upper_unmasked
        .endif
        .rept 4
        #mask_line
        iny
        .endrept
        .if !SPRITES_ROW_TEST
        bvc lower_clear
        .endif
lower_masked
        .rept 3
        #mask_line
        iny
        .endrept
        #mask_line
        lda line
        jmp advance

        .if !SPRITES_ROW_TEST
upper_unmasked
        bvc solid
        #copy_lines source, 4
        iny
        bne lower_masked
lower_clear
        #copy_lines source, 4
        lda line
        jmp advance
solid   #copy_lines data, 8
        lda line
        jmp advance
        .endif
        .endblock

mask_line .macro
        lda (source),y
        and (mask),y
        ora (data),y
        sta (target),y
        .endmacro

copy_lines .macro from, count
        .rept \count - 1
        lda (\from),y
        sta (target),y
        iny
        .endrept
        lda (\from),y
        sta (target),y
        .endmacro
