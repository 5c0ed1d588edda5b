; SPDX-License-Identifier: 0BSD
; The program in a .prg of sprites: it shows their frames in turn until space is pressed.

SCREEN  = $4000                 ; all zeros, so it serves as a blank character too
SPRITES = $4400                 ; the frames follow them
DELAY   = 8
frame   = $fb

        .virtual 0              ; a frame's registers
places  .fill 17                ; $d000 to $d010
pointers .fill 8
colours .fill 8
multicolour .byte ?
is_last .byte ?
FRAME_BYTES
        .endvirtual

        .include "viewer_start.asm"
        lda #<SPRITES
        sta unzx0.target
        lda #>SPRITES
        sta unzx0.target+1
        jsr unzx0
        tya                     ; it leaves Y at 0
-       .for page := 0, page < $400, page += $100
        sta SCREEN + page,y
        .endfor
        iny
        bne -
        sta $d018
        lda #$96                ; the VIC's bank at $4000
        sta $dd00
        lda background
        sta $d020
        sta $d021
        lda shared
        sta $d025
        lda shared+1
        sta $d026
        lda #$7f                ; the keyboard row that holds space
        sta $dc00
        ldx #1

rewind  lda first_frame
        sta frame
        lda first_frame+1
        sta frame+1
wait    bit $d011               ; for raster line 256, below the picture
        bmi wait
-       bit $d011
        bpl -
        lda $dc01
        and #$10
        beq leave
        dex
        bne wait

        ldy #pointers - 1
-       lda (frame),y
        sta $d000,y
        dey
        bpl -
        ldy #pointers
-       lda (frame),y
        sta SCREEN + $3f8 - pointers,y
        iny
        cpy #colours
        bne -
-       lda (frame),y
        sta $d027 - colours,y
        iny
        cpy #multicolour
        bne -
        lda (frame),y
        sta $d01c
        lda enabled
        sta $d015
        lda #$1b
        sta $d011
        ldx #DELAY
        iny
        lda (frame),y
        bmi rewind
        clc
        lda frame
        adc #FRAME_BYTES
        sta frame
        bcc wait
        inc frame+1
        bcs wait

leave   jmp ($fffc)

        .include "unzx0.asm"

; beam-c64 appends these.
first_frame = *
enabled = * + 2
background = * + 3
shared  = * + 4
packed  = * + 6
