; SPDX-License-Identifier: 0BSD
; Unpacks ZX0 version 2. For 64tass.
;
; In:    unzx0.source points at the packed data, unzx0.target at where it goes
; Out:   both point just past their ends
; Takes: A, X, Y, six bytes of stack, and six bytes of zero page from UNZX0_ZERO_PAGE; it must run from RAM

        .weak
UNZX0_ZERO_PAGE = $57
        .endweak
        .cerror UNZX0_ZERO_PAGE < 2 || UNZX0_ZERO_PAGE > $100 - 6, "UNZX0_ZERO_PAGE needs 6 bytes within $02-$ff"

unzx0   .proc
source  = UNZX0_ZERO_PAGE
target  = UNZX0_ZERO_PAGE + 2
match   = UNZX0_ZERO_PAGE + 4

        ldy #0                  ; Y is 0 between tokens
        sty offset+1
        sty invert
        lda #1
        sta offset
        lda #$80                ; no control bits yet, only the marker that follows them
        sta control

literals
        jsr gamma
        lda source
        sta match
        lda source+1
        sta match+1
        jsr copy
        lda match
        sta source
        lda match+1
        sta source+1
        jsr get_bit
        bcs new_offset
        jsr gamma

copy_match
        sec
        lda target
        sbc offset
        sta match
        lda target+1
        sbc offset+1
        sta match+1
        jsr copy
        jsr get_bit
        bcc literals

new_offset
        dec invert
        jsr gamma
        inc invert
        lda length+1
        bne done                ; 256 marks the end
        jsr get_byte            ; offset = 128 * length - byte / 2
        lsr a
        php                     ; bit 0 is the first bit of the match's length
        sta offset
        lsr length
        tya
        ror a
        sec
        sbc offset
        sta offset
        lda length
        sbc #0
        sta offset+1
        plp
        jsr gamma_from_carry
        inc length
        bne copy_match
        inc length+1
        bne copy_match

gamma   jsr get_bit
gamma_from_carry
        lda #1
        sta length
        sty length+1
        bcs done
-       jsr get_bit
        ror a
        eor invert
        asl a
        rol length
        rol length+1
        jsr get_bit
        bcc -
done    rts

; Leaves the next control bit in the carry.
get_bit asl control
        bne done
        jsr get_byte            ; the marker is in the carry, and goes in behind the new bits
        rol a
        sta control
        rts

get_byte
        lda (source),y
        inc source
        bne done
        inc source+1
        rts

; Copies `length` bytes from `match` to `target` and moves both on.
copy    ldx length
        beq _page
_byte   lda (match),y
        sta (target),y
        iny
        bne +
        inc match+1
        inc target+1
+       dex
        bne _byte
_page   cpx length+1            ; X is 0
        dec length+1
        bcc _byte
        tya
        clc
        adc match
        sta match
        bcc +
        inc match+1
+       tya
        ldy #0
        clc
        adc target
        sta target
        bcc done
        inc target+1
        rts

control .byte 0
invert  .byte 0
length  .word 0
offset  .word 0
        .endproc
