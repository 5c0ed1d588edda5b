; SPDX-License-Identifier: 0BSD
; What a viewer's script stands on: it plays the tune, counts video frames, and resets the machine when space is
; pressed. beam-c64 writes the script, and fills in the addresses and the song.

FIRST_LINE = 48                 ; the picture begins just after it

        * = $0200
        jmp start
        jmp wait
        jmp fill_colour_ram
play    jmp return
init    jmp return
script  jmp return
song    .byte 0

start   lda #$35                ; RAM and I/O
        sta $01
        lda #$7f                ; no interrupt from the timer; and the keyboard row that holds space
        sta $dc0d
        sta $dc00
        bit $dc0d
        ldx #5
-       lda vectors,x
        sta $fffa,x
        dex
        bpl -
        lda song
        jsr init
        lda #FIRST_LINE
        sta $d012
        lda #1
        sta $d01a
        sta $d019
        cli
        jmp script

vectors .word ignore, start, interrupt

interrupt
        pha
        txa
        pha
        tya
        pha
        inc frames
        jsr play
        lda $dc01
        and #$10
        beq reset
        lda #1
        sta $d019
        pla
        tay
        pla
        tax
        pla
ignore  rti

reset   lda #$37
        sta $01
        jmp ($fffc)

; Returns on raster line 256, once A video frames have begun since the last call, and at least one since this.
wait    ldx frames
-       cpx frames
        beq -
        sec
        sbc #1
-       cmp frames
        bcs -
-       bit $d011
        bpl -
        lda #0
        sta frames
return  rts

; From the page in A on.
fill_colour_ram
        sta _from+2
        lda #$d8
        sta _to+2
        ldx #4
        ldy #0
_from   lda $ff00,y
_to     sta $ff00,y
        iny
        bne _from
        inc _from+2
        inc _to+2
        dex
        bne _from
        rts

frames  .byte 0
        .cerror * > $02aa, "animate_entries.asm begins at $02aa"
