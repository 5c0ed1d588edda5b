; SPDX-License-Identifier: 0BSD
; Unpacks a picture from --packer pixel, drawing it from the top. For 64tass.
; It may be called again and again, may run from ROM, and trusts its data. c64-formats.md gives the stream.
;
; In:    unpixel.source points at the packed data
;        unpixel.bitmap at where the bitmap goes, a multiple of 8
;        unpixel.screen at where screen RAM goes
;        unpixel.colours at where colour RAM goes, which may be $d800 itself; hires leaves that alone
;        The decimal flag is clear
; Out:   A is the background colour, or $80 with the N flag for hires. The four pointers have changed
; Takes: A, X, Y, three bytes of stack, 37 bytes of zero page from UNPIXEL_ZERO_PAGE, and $3c00 bytes
;        from UNPIXEL_WORK. Interrupts may stay on

        .weak
UNPIXEL_ZERO_PAGE = $40
UNPIXEL_WORK = $2000
UNPIXEL_MULTICOLOUR = 1         ; 0 for a mode that you never use makes it smaller and faster
UNPIXEL_HIRES = 1
UNPIXEL_CLEARS = $3c00          ; bytes that it clears first. More can wipe a screen that follows
        .endweak
        .cerror UNPIXEL_ZERO_PAGE < 2 || UNPIXEL_ZERO_PAGE > $100 - 37, "UNPIXEL_ZERO_PAGE needs 37 bytes within $02-$ff"
        .cerror (UNPIXEL_WORK & $fff) != 0 || UNPIXEL_WORK == 0, "UNPIXEL_WORK starts at a multiple of $1000"
        .cerror UNPIXEL_CLEARS < $3c00 || UNPIXEL_WORK + UNPIXEL_CLEARS > $ff00, "UNPIXEL_WORK needs $3c00 bytes"
        .cerror UNPIXEL_MULTICOLOUR == 0 && UNPIXEL_HIRES == 0, "unpixel needs a mode"

unpixel .proc
MULTICOLOUR = UNPIXEL_MULTICOLOUR != 0
HIRES   = UNPIXEL_HIRES != 0
BOTH    = MULTICOLOUR && HIRES

        .virtual UNPIXEL_ZERO_PAGE
source  .word ?
bitmap  .word ?
screen  .word ?
colours .word ?
background .byte ?              ; these four are the stream's first bytes
bands   .byte ?
limit   .byte ?
value   .byte ?
span    .byte ?
unread  .byte ?
above   .word ?                 ; this pixel's 16 weights in each table. The low byte is also its list
beside  .word ?
page    .word ?                 ; the candidate's part of `equal`
map     .word ?                 ; the cell's part of `maps`
line    .word ?                 ; where the next line starts in the bitmap
cell    .byte ?
xpos    .byte ?
codes   .byte ?                 ; the codes so far, behind a marker bit
colour  .byte ?                 ; the candidate
first   .byte ?
place   .byte ?
state   .byte ?                 ; $80 + 16 * free slots + refusals
history .byte ?                 ; the same, without $80 if the candidate is new to the cell
pattern .byte ?
free    .byte ?                 ; $80 + 16 * free slots
empty   .byte ?                 ; that for a new cell
        .endvirtual

        .virtual UNPIXEL_WORK
by_beside .fill $1000           ; weights, by the colours to the left and above right, and the candidate
by_above .fill $1000            ; by the two colours above, and the candidate
equal   .fill $1000             ; by candidate and column: bits 7 and 3 are set where a nibble is the candidate
by_pattern .fill 256            ; weights, by which of eight neighbours have the candidate's colour
by_history .fill 256
lists   .fill 256               ; the colours, most recently taken first, for each colour above
doubts  .fill 256               ; by the sum of weights: -log2 of twice the odds of a surprise, in sixteenths
logs    .fill 256               ; by range: -log2 of it, likewise
widths  .fill 256               ; falling powers of two, sixteen to the octave
older   .fill 256               ; a byte's high nibble
newer   .fill 256               ; its low nibble, moved up
maps    .fill 40 * 16           ; for each cell of a band, each colour's code; negative if it has none
frees   .fill 40
other   .fill 160               ; in hires, the columns of the screen's other half
        .fill 2
columns .fill 161               ; by x: the last two colours there, the older in the high nibble
        .endvirtual

; Jumps if the picture is hires.
if_hires .macro label
        .if BOTH
        bit background
        bmi \label
        .endif
        .endmacro

        ldy #3
-       lda (source),y
        sta background,y
        dey
        bpl -
        sty span
        .if BOTH
        ldx #$b0
        asl a
        bcc +
        .endif
        .if HIRES
        ldx #$a0
        asl bands               ; a band is 160 pixels wide
        .else
        ldx #$b0
        .endif
+       stx empty
        lda #$80                ; no bits yet, only the marker that follows them
        sta unread
        asl a
        tay
        sta beside
        sta page
        ldx #>(UNPIXEL_WORK + UNPIXEL_CLEARS + 255)
clear   dex
        stx beside+1
-       sta (beside),y
        iny
        bne -
        cpx #>by_beside
        bne clear

tables  tya
        lsr a
        lsr a
        lsr a
        eor #31
        sta logs,y
        lsr a
        eor #15
        sta older,y
        ora #>equal
        sta page+1
        lda #$80
        sta (page),y
        tya
        and #15
        sta lists,y
        ora #>equal
        sta page+1
        lda (page),y
        ora #8
        sta (page),y
        tya
        asl a
        asl a
        asl a
        asl a
        sta newer,y
        lsr a
        lsr a
        eor #124
        cpy #16
        bcc +
        lda widths-16,y
        lsr a
+       sta widths,y
        tya
        bpl +
        eor #$ff
+       cmp #16
        bcc +
        asl a
        sbc #15
+       sta doubts,y
        iny
        bne tables

new_band                        ; Y is 0
        lda bitmap
        and #$f8
        sta line
        lda bitmap+1
        sta line+1
        lda empty
-       sta maps,y
        sta maps+256,y
        sta other-256,y
        iny
        bne -

new_line
        lda line
        sta bitmap
        inc line
        lda line+1
        sta bitmap+1
        lda #>maps
        sta map+1
        ldx #0
        stx map
        stx cell

new_byte
        ldy cell
        lda frees,y
        sta free
        cmp empty
        bne +
        lda #0                  ; a cell with no colour of its own yet
        sta (screen),y
        #if_hires +
        .if MULTICOLOUR
        sta (colours),y
        ldy background
        sta (map),y
        .endif
+       lda #1

pixel   sta codes
        stx xpos
        lda free
        sta state
        ldy columns+1,x
        lda newer,y
        sta beside
        ldy columns,x
        lda newer,y
        sta above
        sta place
        lda older,y             ; the colour two lines up is offered first
        sta first
        sta colour
        tay
        ora #>by_above
        sta above+1
        bne offer

refused inc state
next    ldx place               ; and then the list, shifting it so that the last one is in front
        inc place
        ldy lists,x
        lda colour
        sta lists,x
        sty colour
        tya
        ldx above
        sta lists,x
        cpy first
        beq next
        ldx xpos

offer   lda (map),y
        asl a
        lda state
        bcc +
        cmp #$90
        bcc next                ; a full cell takes no new colour
        and #$7f
+       sta history
        tya
        ora #>equal
        sta page+1
        ldy columns-2,x
        lda (page),y
        .for dx := -1, dx <= 1, dx += 1
        lsr a
        ldy columns+dx,x
        ora (page),y
        .endfor
        sta pattern
        tay
        lda by_pattern,y        ; four weights, added, are the log odds of a yes
        ldy history
        adc by_history,y
        ldy colour
        adc (above),y
        adc (beside),y
        tax
        lda doubts,x            ; range times odds, by adding logarithms
        ldy span
        adc logs,y
        tay
; `span` is the largest value possible, 128 to 255, and the likely answer has the lower part. `value` is kept
; inverted, so ADC both compares and subtracts, and ROL always leaves the carry set.
        lda span
        sbc widths,y
        sta span
        bpl narrow
        adc value
        bcc surprise
answer  txa
        bmi refused

        bit history
        bmi known
        jmp new_colour
known   ldy colour
        ldx xpos
        tya
        ora above
        sta columns,x
        inx
        tya
        ora #>by_beside
        sta beside+1
        lda codes
        asl a
        #if_hires +
        .if MULTICOLOUR
        asl a
        .endif
+       ora (map),y
        bcs byte_done
        jmp pixel

narrow  adc value
        bcc surprise
        lda widths,y            ; weights that are as sure as can be must not drift on, or they would wrap
        beq learn
        lda #1
        bne learn
surprise
        sta value
        lda widths,y
        sta span
        cmp limit
        lda #~2 & $ff           ; steps are in ones' complement
        adc #0
learn   cpx #$80
        bcc +
        eor #$ff
+       tax                     ; the step, whose sign is the answer
shift   asl unread
        bne +
        ldy #4
        lda (source),y
        rol a
        sta unread
        inc source
        bne +
        inc source+1
+       rol value
        rol span
        bpl shift
        txa
        cmp #$80                ; each sum's carry serves for the next, as it is wrong only near zero
        ldy pattern
        adc by_pattern,y
        sta by_pattern,y
        txa
        ldy history
        adc by_history,y
        sta by_history,y
        ldy colour
        .for weights in above, beside
        txa
        adc (weights),y
        sta (weights),y
        .endfor
        jmp answer

byte_done
        ldy #0
        sta (bitmap),y
        lda bitmap
        adc #7
        sta bitmap
        bcc +
        inc bitmap+1
        clc
+       lda map
        adc #16
        sta map
        bcc +
        inc map+1
+       inc cell
        cpx #160
        beq +
        jmp new_byte
+       lda line
        and #7
        beq +
        jmp new_line

+       ldx #colours-screen
-       lda screen,x
        clc
        adc cell
        sta screen,x
        bcc +
        inc screen+1,x
+       dex
        dex
        bpl -
        .if HIRES
        .if BOTH
        bit background
        bpl +
        .endif
        ldx #160
-       lda columns-1,x
        ldy other-1,x
        sta other-1,x
        tya
        sta columns-1,x
        dex
        bne -
        ldy #0
        .endif
+       dec bands
        beq +
        jmp new_band
+       lda background
        rts

new_colour                      ; it takes colour RAM, then the low screen nibble, then the high one
        ldy cell
        lda free
        sec
        sbc #16
        sta free
        sta frees,y
        tax
        lda colour
        .if MULTICOLOUR
        cpx #$a0
        bcc +
        sta (colours),y
        lda #3
        bcs _code
        .endif
+       cpx #$90
        bcc +
        sta (screen),y
        lda #MULTICOLOUR ? 2 : 0
        .if BOTH
        bit background
        bpl _code
        lda #0
        .endif
        bcs _code
+       tax
        lda newer,x
        ora (screen),y
        sta (screen),y
        lda #1
_code   ldy colour
        sta (map),y
        jmp known
        .cerror * > UNPIXEL_WORK && unpixel < UNPIXEL_WORK + UNPIXEL_CLEARS, "UNPIXEL_WORK would overwrite unpixel"
        .endproc
