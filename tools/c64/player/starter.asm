; SPDX-License-Identifier: 0BSD
; Begins a .prg whose program runs from high memory: it unpacks that, and jumps to it.

        .include "basic_start.asm"

start   sei
        lda #$0b                ; display off
        sta $d011
        lda #$35
        sta $01
        ldx #3
-       lda addresses,x
        sta unzx0.source,x      ; and the target after it
        dex
        bpl -
        jsr unzx0
        lda addresses+2
        sta _jump+1
        lda addresses+3
        sta _jump+2
_jump   jmp $ffff

        .include "unzx0.asm"

addresses                       ; beam-c64 appends those of the packed program and of its place
