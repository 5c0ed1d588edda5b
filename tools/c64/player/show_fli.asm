; SPDX-License-Identifier: 0BSD
; Shows a picture from beam-c64 fli for one video frame, on a PAL machine. For 64tass.
; The VIC-II fetches no colours below raster line 247, so the picture is on lines 48 to 247, three higher than usual.
; The upper and lower border are opened for that, and are black.
;
; Call it in every frame, before raster line 42. It returns on line 248, and no interrupt may come between those.
; In:    the eight screens lie $400 apart from $4000 on, and the bitmap at $6000. Colour RAM is filled, $dd00 has that
;        bank, $d016 is $18, and no sprite is on. The lines' backgrounds are at FLI_BACKGROUNDS
; Takes: A, X, Y, $d011, $d018 and $d021. It has 3.7 kB

        .weak
FLI_BACKGROUNDS = $3b06         ; as in a .fli file
        .endweak

; Takes so many cycles, and Y.
spend   .macro cycles
        ldy #(\cycles - 3) / 5
-       dey
        bne -
        .for _cycle in range((\cycles - 3) % 5 / 2 + 1 - (\cycles - 3) % 5 % 2)
        nop
        .endfor
        .if (\cycles - 3) % 5 % 2 != 0
        bit $01
        .endif
        .endm

        .align $100             ; no branch may cross a page
show_fli .proc
        ldx #42
-       cpx $d012
        bne -
        bit $d011
        bmi -                   ; that was line 298
        lda #$78                ; 25 rows again, and still black
        sta $d011
        inx
-       cpx $d012               ; this sees the line up to 6 cycles late
        bne -

; On each of the next three lines, it looks halfway through what it does not know, and waits if it is early.
        inx
        #spend 51
        cpx $d012
        beq +
        nop
        bit $01
+       inx
        #spend 52
        cpx $d012
        beq +
        bit $01
+       inx
        #spend 53
        cpx $d012               ; now in the last cycle of line 45, or the first of 46
        bne +
+       #spend 114

        ldx #$38
        lda #$08
        sta $d018
        lda FLI_BACKGROUNDS
        stx $d011               ; in cycle 7 of line 48, which makes it a bad line in the usual way
        sta $d021

; A line leaves the processor 23 cycles. Writing $d011 in its 14th makes it a bad line, too late to start a new row of cells.
        .for line in range(1, 200)
        ldy #line % 8 << 4 | $08    ; the VIC-II takes this opcode's low nibble for colour RAM, in the first three columns
        sty $d018
        lda FLI_BACKGROUNDS + line
        sta $d021
        bit $01
        lda #$38 | line % 8
        sta $d011
        .endfor

        ldy #$7f                ; ECM makes the rest black
        sty $d011
        #spend 20
        lda #$77                ; with 24 rows from line 248 on, the border is never closed
        sta $d011
        rts
        .endproc
