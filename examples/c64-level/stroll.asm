; SPDX-License-Identifier: 0BSD
; A walker goes to and fro in a level, which scrolls a pixel a frame to follow.
;
; $D016 shifts the screen by up to 7 pixels. At every eighth, the characters move by a column: we change to a second
; screen, which was filled out of sight. Colour RAM has no twin, so it is copied from the top down, ahead of the beam.

        .include "meadow.inc"
        .include "walker.inc"
        .cerror MEADOW_ROWS != 25 || MEADOW_COLUMNS < 40 || MEADOW_COLUMNS > 256, "a level is 200 high, and 320 to 2048 wide"
        .cerror WALKER_WIDTH > 24 || WALKER_HEIGHT > 21, "the walker is at most 24x21"

SCREEN_A = $0400
SCREEN_B = $0c00
POINTERS = $03f8                ; of the sprites, within a screen
VIEW    = 304                   ; pixels between the borders, with 38 columns
LEFT_X  = 31                    ; a sprite's coordinates at the view's top left
TOP_Y   = 50
GROUND  = 168                   ; the line of the level that the walker stands on
MIDDLE  = (VIEW - WALKER_WIDTH) / 2
LAST_PLACE = 8 * MEADOW_COLUMNS - WALKER_WIDTH
LAST_CAMERA = 8 * MEADOW_COLUMNS - VIEW
STRIDES = WALKER_FRAMES / 2     ; --mirror puts as many after them that face left

; Copies 39 columns of a map, from column X on. Five rows at a time is quick, and still goes from the top down.
copy    .macro map, target
        stx scratch
        .for band := 0, band < 25, band += 5
        ldx scratch
        ldy #0
-       .for row := band, row < band + 5, row += 1
        lda \map + row * MEADOW_COLUMNS,x
        sta \target + row * 40,y
        .endfor
        inx
        iny
        cpy #39
        bne -
        .endfor
        .endmacro

        * = $f7                 ; variables
place   .word ?                 ; the walker's x in the level
camera  .word ?                 ; the view's
step    .char ?                 ; 1 or -1
stride  .byte ?
column  .byte ?                 ; the map's, at the left of the screen that is shown
scratch .byte ?

        * = $0801
        .word +, 10
        .null $9e, format("%d", start)
+       .word 0

start   sei
-       bit $d011               ; bit 7 is set from raster line 256 on
        bpl -
-       bit $d011
        bmi -
        lda #$0b                ; blank, from the top of a frame
        sta $d011
        .for number, colour in (0, MEADOW_BORDER), (1, MEADOW_D021), (2, MEADOW_D022), (3, MEADOW_D023)
        lda #colour
        sta $d020 + number
        .endfor
        lda #WALKER_D025
        sta $d025
        lda #WALKER_D026
        sta $d026
        lda #0
        .for variable in place, place + 1, camera, camera + 1, stride, column
        sta variable
        .endfor
        lda #1
        sta step
        ldx #0
        jsr fill_screen
        ldx #0
        jsr fill_colours
        jsr wait
        lda #$1b
        sta $d011
        lda #(1 << WALKER_PIECES) - 1
        sta $d015

frame   jsr show_walker
        jsr show_level
        jsr walk
        jsr follow
        jsr wait
        jmp frame

; Until the beam is just below the screen.
wait    lda #250
-       cmp $d012
        bne -
-       cmp $d012
        beq -
        rts

; Shows the level from the camera on.
show_level
        lda camera
        and #7
        eor #7 | MEADOW_MULTICOLOUR << 4    ; bit 3 stays clear, for 38 columns
        sta $d016
        lda camera + 1          ; X = camera / 8
        sta scratch
        lda camera
        .rept 3
        lsr scratch
        ror a
        .endrept
        tax
        lsr a                   ; even columns are shown on screen A, and odd ones on B
        lda #SCREEN_A >> 6 | characters >> 10
        bcc +
        lda #SCREEN_B >> 6 | characters >> 10
+       sta $d018
        cpx column
        beq +
        stx column
        jmp fill_colours

; Halfway through a column there is time to prepare the next. After a turn, the other screen still holds the one before.
+       lda camera
        and #7
        cmp #4
        beq +
        rts
+       txa
        clc
        adc step
        tax
        jmp fill_screen

; A frame of the walker has several pieces, and each takes a sprite.
show_walker
        lda stride
        bit step
        bpl +
        clc
        adc #STRIDES
+       tax
        ldy first_pieces,x
        sec                     ; x = place - camera + LEFT_X, in 9 bits
        lda place
        sbc camera
        tax
        lda place + 1
        sbc camera + 1
        cpx #256 - LEFT_X
        adc #0
        beq +
        lda #$ff
+       sta $d010
        txa
        clc
        adc #LEFT_X
        tax
        .for piece := WALKER_PIECES - 1, piece >= 0, piece -= 1
        stx $d000 + 2 * piece
        lda #TOP_Y + GROUND - WALKER_HEIGHT
        sta $d001 + 2 * piece
        lda walker + WALKER_NUMBERS_OFFSET + piece,y
        clc
        adc #walker / 64
        sta SCREEN_A + POINTERS + piece
        sta SCREEN_B + POINTERS + piece
        lda walker + WALKER_COLOURS_OFFSET + piece,y
        sta $d027 + piece
        asl a                   ; bit 7 says multicolour
        rol $d01c
        .endfor
        rts

first_pieces
        .byte range(WALKER_FRAMES) * WALKER_PIECES

; Moves the walker by a pixel, with a new stride at every fourth, and turns at the level's ends.
walk    ldx #0
        lda step
        bpl +
        dex
+       clc
        adc place
        sta place
        txa
        adc place + 1
        sta place + 1
        lda place
        and #3
        bne _ends
        inc stride
        lda stride
        cmp #STRIDES
        bcc _ends
        lda #0
        sta stride
_ends   lda place
        ora place + 1
        beq _turn
        lda place
        cmp #<LAST_PLACE
        bne _done
        lda place + 1
        cmp #>LAST_PLACE
        bne _done
_turn   sec
        lda #0
        sbc step
        sta step
_done   rts

; Keeps the walker in the middle, unless the view would leave the level.
follow  sec
        lda place
        sbc #MIDDLE
        tax
        lda place + 1
        sbc #0
        tay
        cpx #<(LAST_CAMERA + 1) ; what is less than 0 counts as large too
        sbc #>(LAST_CAMERA + 1)
        bcs +
        stx camera
        sty camera + 1
+       rts

        .cerror * > SCREEN_B, "the code has run into the second screen"
        * = $1000

; These take the map's column in X.
fill_screen
        txa
        lsr a
        bcc +
        jmp fill_screen_b
+       #copy codes, SCREEN_A
        rts
fill_screen_b
        #copy codes, SCREEN_B
        rts
fill_colours
        #copy colours, $d800
        rts

        * = $2000
characters .binary "meadow.chr"
        * = $2800
walker  .binary "walker.bin"
        .cerror * > $4000, "the VIC-II sees only the first 16 kB"
codes   .binary "meadow.scr"
colours .binary "meadow.col"
