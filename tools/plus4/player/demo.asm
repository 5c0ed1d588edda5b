; SPDX-License-Identifier: 0BSD
; Moves sprites over a background, in two buffers. beam-plus4 appends the scene and the bank.

STEPS = 256
MAX_SPRITES = 8

        .virtual $1980
scene   .block
control         .byte ?         ; for $ff07
colours         .fill 3         ; for $ff15-$ff17
attribute       .byte ?
period          .byte ?         ; video frames to a step
count           .byte ?
has_code        .byte ?
bank_page       .byte ?
x_starts        .fill MAX_SPRITES ; how far along each path a sprite is at step 0
y_starts        .fill MAX_SPRITES
x_low           .fill STEPS
x_high          .fill STEPS
y_low           .fill STEPS
y_high          .fill STEPS
frames          .fill STEPS     ; for each eight steps, the frame of each sprite
glyphs          .fill 128
codes           .fill 200       ; five rows, which repeat
        .endblock
        .endvirtual

MATRICES = [$0800, $d800]       ; attributes, then codes
CHARSETS = [$e000, $e800]
FLIP_LINE = 204                 ; just below the picture

step    = $02
sprite  = $03
hidden  = $04                   ; the buffer that is being drawn

        * = $1001
        .word +, 10
        .null $9e, format("%d", start)
+       .word 0

        * = $1010               ; for the playback model
        .word sprites.init, sprites.use, sprites.cache, sprites.erase, sprites.draw

start   sei
        sta $ff3f               ; RAM in place of the ROMs
        lda #$0b                ; blank until the first step is drawn
        sta $ff06
        lda #0
        sta $ff19
        sta $ff0a
        sta step
        sta hidden
        lda #FLIP_LINE
        sta $ff0b
        lda $ff07
        and #$40                ; PAL or NTSC
        ora scene.control
        sta $ff07
        lda $ff12
        and #$fb                ; characters from RAM
        sta $ff12
        ldx #2
-       lda scene.colours,x
        sta $ff15,x
        dex
        bpl -

        ldx #127
-       lda scene.glyphs,x
        sta CHARSETS[0],x
        sta CHARSETS[1],x
        dex
        bpl -
        ldx #200
-       .for matrix in MATRICES
        .for part in range(0, 1000, 200)
        lda scene.attribute
        sta matrix+part-1,x
        lda scene.codes-1,x
        sta matrix+$400+part-1,x
        .endfor
        .endfor
        dex
        bne -

        lda #128
        jsr sprites.init
        lda scene.bank_page
        jsr sprites.use
        lda scene.has_code
        beq +
        jsr sprites.cache
+       jsr await_line

next_step
        ldx hidden
        jsr sprites.erase
        ldx #0
-       stx sprite
        jsr draw_sprite
        ldx sprite
        inx
        cpx scene.count
        bne -
        ldx scene.period
-       jsr await_flag
        dex
        bne -
        ldx hidden
        lda matrix_pages,x
        sta $ff14
        lda sprites.charset_pages,x
        sta $ff13
        lda #$1b
        sta $ff06
        txa
        eor #1
        sta hidden
        inc step
        jmp next_step

draw_sprite
        lda scene.x_starts,x
        clc
        adc step
        tay
        lda scene.x_low,y
        sta sprites.x_position
        lda scene.x_high,y
        sta sprites.x_position+1
        lda scene.y_starts,x
        clc
        adc step
        tay
        lda scene.y_low,y
        sta sprites.y_position
        lda scene.y_high,y
        sta sprites.y_position+1
        lda step
        and #$f8
        ora sprite
        tay
        lda scene.frames,y
        jmp sprites.draw

; The raster flag remembers a line that went by while sprites were being drawn.
await_line
        lda #2
        sta $ff09
await_flag
        lda #2
-       bit $ff09
        beq -
        sta $ff09
        rts

matrix_pages .byte >MATRICES

        .include "sprites.asm"
        .cerror * > scene.control, "the code runs into the scene"
