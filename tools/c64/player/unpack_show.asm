; SPDX-License-Identifier: 0BSD
; Begins a .prg that holds show.asm and all the memory after it, packed. It moves that to the top of memory, and
; unpacks it from the stack's page.

SHOW    = $0200
from    = $fb

        .include "basic_start.asm"

start   sei
        lda #$0b                ; display off
        sta $d011
        lda #$34                ; nothing but RAM
        sta $01
        ldx #$ff
        txs
        ldx #UNPACKER_BYTES
-       lda unpacker - 1,x
        sta @w $0100 - 1,x
        dex
        bne -

        clc                     ; from the last 256 bytes back
        lda packed_size
        adc #<(packed - $100)
        sta from
        lda packed_size+1
        tax
        adc #>(packed - $100)
        sta from+1
        ldy #0
_move   lda (from),y
_to     sta $ff00,y
        iny
        bne _move
        dec from+1
        dec _to+2
        dex
        cpx #$ff
        bne _move

        tya                     ; the carry is set
        sbc packed_size
        sta unzx0.source
        tya
        sbc packed_size+1
        sta unzx0.source+1
        sty unzx0.target
        lda #>SHOW
        sta unzx0.target+1
        jmp $0100

unpacker .logical $0100
        jsr unzx0
        jmp SHOW
        .include "unzx0.asm"
        .cerror * > $01f8, "the unpacker leaves too little stack"
        .endlogical
UNPACKER_BYTES = * - unpacker

packed_size .word 0             ; beam-c64 sets this, and appends so many bytes
packed
