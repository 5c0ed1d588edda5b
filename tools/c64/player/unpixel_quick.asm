; SPDX-License-Identifier: 0BSD
; Unpacks a picture from --packer pixel-quick: its colours, and then its bitmap from the top. For 64tass.
; It may be called again and again, may run from ROM, and trusts its data. c64-formats.md gives the stream.
;
; In:    unpixel_quick.source points at the packed data
;        unpixel_quick.bitmap at where the bitmap goes, a multiple of 8
;        unpixel_quick.screen at where screen RAM goes
;        unpixel_quick.colours at where colour RAM goes, which may be $d800 itself; hires leaves that alone
;        The decimal flag is clear
; Out:   A is the background colour, or $80 with the N flag for hires. The four pointers have changed
; Takes: A, X, Y, nine bytes of stack, 22 bytes of zero page from UNPIXEL_QUICK_ZERO_PAGE, and $900 bytes
;        from UNPIXEL_QUICK_WORK. Interrupts may stay on

        .weak
UNPIXEL_QUICK_ZERO_PAGE = $40
UNPIXEL_QUICK_WORK = $c000
        .endweak
        .cerror UNPIXEL_QUICK_ZERO_PAGE < 2 || UNPIXEL_QUICK_ZERO_PAGE > $100 - 22, "UNPIXEL_QUICK_ZERO_PAGE needs 22 bytes within $02-$ff"
        .cerror UNPIXEL_QUICK_WORK < $200 || UNPIXEL_QUICK_WORK > $10000 - $900, "UNPIXEL_QUICK_WORK needs $900 bytes from $200 up"

unpixel_quick .proc
        .virtual UNPIXEL_QUICK_ZERO_PAGE
source  .word ?
bitmap  .word ?
screen  .word ?
colours .word ?
background .byte ?
rows    .byte ?
count   .byte ?
span    .byte ?
value   .byte ?
unread  .byte ?
saved_y .byte ?
index   .byte ?                 ; into `slots`
kind    .byte ?
high    .byte ?
ranking .fill 4                 ; the last that was read: three widths, and its first symbol times 5
        .endvirtual

; A context, in X, is four codes: above left, above, above right, left. An entry is a symbol with what the
; next context needs: above, above right, the symbol, and the symbol again.
        .virtual UNPIXEL_QUICK_WORK
entry0  .fill 256               ; by context, for its likeliest symbol
entry1  .fill 256
entry2  .fill 256
entry3  .fill 256
width0  .fill 256               ; the part of the range that says "not that one"
width1  .fill 256               ; these two are 1 less
width2  .fill 256
row     .fill 260               ; from 96 up, by x: the last entry there
        .fill 3
slots   .fill 120               ; three for each cell: this row's so far, then those of the row above
        .endvirtual

KINDS   = 240                   ; the first context of the colours
HIGH_BITS = 248
LOW_BITS = 252

; Leaves the next bit in the carry.
get_bit .macro
        asl unread
        bne +
        jsr refill
+
        .endmacro

; Reads some bits into A.
get     .macro count
        lda #256 >> \count
        jsr get_bits
        .endmacro

        lda #$80                ; no bits yet, only the marker that follows them
        sta unread
        #get 8
        sta background
        #get 8
        sta rows
        sta count
        ldx #KINDS
        jsr read_model
colour_row
        ldy #0
colour_cell
        sty index
        lda #3
        sta kind
        jsr slot
        asl a
        asl a
        asl a
        asl a
        sta high
        jsr slot
        ora high
        ldx #screen
        jsr put
        iny
        bit background
        bmi +
        jsr slot
        ldx #colours
        jsr put
+       cpy #120
        bne colour_cell
        dec count
        bne colour_row

        ldx #0
        jsr read_model
        jsr line
new_line
        jsr line                ; its entries hold the line above, two codes each
        ldx #0
        ldy #0
-       lda row+98,x
        lsr a
        lsr a
        lsr a
        lsr a
        eor row+96,x
        and #15
        eor row+96,x
        sta (bitmap),y
        txa
        clc
        adc #4
        tax
        asl a
        tay
        bcc -
        bne +
        inc bitmap+1
+       cpx #160
        bne -
        lda bitmap
        ora #$f8
        adc #0                  ; a carry means the cells' last line
        bcs +
        inc bitmap
        dec bitmap+1
        bcc new_line
+       lda bitmap
        adc #320 - 256 - 7 - 1
        sta bitmap
        bcc +
        inc bitmap+1
+       dec rows
        bne new_line
        lda background
        rts

; Writes through the pointer at X, and moves it on.
put     sta (0,x)
        inc 0,x
        bne +
        inc 1,x
+       rts

; A colour is as on the left, as above, or spelt in two symbols. Leaves it in A, and `index` in Y.
slot    ldy index
        lda slots-3,y
        eor slots,y
        cmp #1
        lda kind
        rol a
        ora #KINDS
        jsr symbol
        and #3
        sta kind
        ldy index
        lsr a
        bne _spelt
        lda slots,y
        bcs _keep
        lda slots-3,y
        bcc _keep
_spelt  lda #HIGH_BITS
        jsr symbol
        ldx row+255             ; where `symbol` looks for the code above right, so both halves come back
        stx row+257
        ora #LOW_BITS
        jsr symbol
        and #15
        ldy index
_keep   sta slots,y
        iny
        sty index
        rts

; Reads the rankings of the contexts from X up, and starts the range coder.
read_model
        #get 1
        beq _same
        #get 2
        tay
        lda fives,y
        sta ranking+3
        ldy #2
-       lda width_fields,y
        jsr get_bits
        stx high
        tax
        lda widths,x
        sta ranking,y
        ldx high
        dey
        bpl -
        #get 3
        tay
_same   txa
        asl a
        asl a
        and #$f0
        ora ranking+3
        sta entry0,x
        eor fives+1,y
        sta entry1,x
        eor fives+2,y
        sta entry2,x
        eor fives+1,y
        sta entry3,x
        lda ranking+2
        sta width0,x
        lda ranking+1
        sta width1,x
        lda ranking
        sta width2,x
        inx
        bne read_model
        txa
-       sta row,x
        sta row+128,x
        inx
        bne -
        dex
        stx span
        #get 8
        sta value
        rts

; Shifts bits into A until a set one drops out.
get_bits
        #get_bit
        rol a
        bcc get_bits
        rts

refill  pha
        sty saved_y
        ldy #0
        lda (source),y
        rol a                   ; the marker is in the carry, and goes in behind the new bits
        sta unread
        ldy saved_y
        pla
        inc source
        bne +
        inc source+1
+       rts

; `span` is the largest value possible, odd and from 129 to 255, and a hit has the lower part. A width counts
; half where it reaches below 128, which stands in for multiplying by the range. `value` is kept inverted, so
; ADC both compares and subtracts, and ROL always leaves the carry set.
narrow  ora #$80
        sta span
        lsr a
        adc value
        bcc narrow_miss
        #get_bit
        rol value
        bcs hit

; Takes the entry in A after a miss.
accept  bit span
        bmi got
        #get_bit
        rol value
        rol span
        sec
        bcs got

line    lda row+96
        asl a
        asl a
        and #$30
        ldy #95
        sec
        bcs got

; Decodes one symbol in the context A. It comes back in the low bits of A.
symbol  tax
        ldy #255
        sec
pixel   lda span               ; 43 cycles, if the first symbol is right and no bit is read
        sbc width0,x
        bpl narrow
        sta span
        adc value
        bcc miss
hit     lda entry0,x
got     sta row,y
        eor row+2,y
        and #$f3
        eor row+2,y
        tax
        iny
        bne pixel
        rts

narrow_miss
        sta value
        lda span
        lsr a
        adc width0,x
        sbc #128
        bcs widen
miss    sta value
        lda width0,x
        sbc #0
widen   #get_bit
        rol value
        rol a
        bpl widen
        .for width, entries in (width1, entry1), (width2, entry2)
        sbc width,x
        bmi +
        ora #$80
        lsr a
+       sta span
        adc value
        bcc +
        lda entries,x
        jmp accept
+       sta value
        lda span
        bpl +
        lda #127
+       adc width,x
        sbc #126
-       #get_bit
        rol value
        rol a
        bpl -
        .endfor
        sta span
        lda entry3,x
        sec
        jmp got

fives   .byte 0, 5, 10, 15, 5, 15, 10, 5
width_fields                    ; for get_bits: 1, 2 and 3 bits, each behind its place in `widths`
        .byte $80 | 12 >> 1, $40 | 8 >> 2, $20
widths  .byte 2, 6, 14, 26, 44, 66, 92, 126
        .byte (8, 28, 68, 126) - 1
        .byte (22, 102) - 1
        .cerror * > UNPIXEL_QUICK_WORK && unpixel_quick < UNPIXEL_QUICK_WORK + $900, "UNPIXEL_QUICK_WORK would overwrite unpixel_quick"
        .endproc
